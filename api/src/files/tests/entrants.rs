use rust_xlsxwriter::Workbook;

use super::as_saved;
use crate::files::{entrants::EntrantList, read_entrants};

fn names(list: &EntrantList) -> Vec<&str> {
    list.entrants.iter().map(|entrant| entrant.name.as_str()).collect()
}

fn read(text: &str) -> EntrantList {
    read_entrants(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn a_list_may_be_typed_in_many_ways() {
    for text in [
        "김하늘\nBo Li\n가은",
        "\n 김하늘 \n\n\nBo Li,\n가은\n",
        "김하늘, Bo Li, 가은",
        "```text\n김하늘\nBo Li\n가은\n```\n",
        "Players:\n김하늘\tBo Li\t가은",
        "봄 대회 참가자 명단\n김하늘\nBo Li\n가은\n총 3명",
        "Friday night\n1. 김하늘\n2) Bo Li\n3.가은",
        "# who comes\n- 김하늘\n- Bo Li\n- 가은",
        "Players\n1;김하늘;010-1234-5678\n2;Bo Li;bo@example.com\n3;가은",
        "Spring, 2026\n\nNAME\n김하늘\nBo Li\nNAME\n가은\nTotal: 3",
        "참가자\n번호,닉네임,이름 (필수)\n1,sky,김하늘\n2,,Bo Li\n3,,가은\n4,,\n합계,,3",
        "First name,Last name\n하늘,김\nBo,Li\n가은,",
        "타임스탬프,이름을 적어 주세요\n1,김하늘\n2,Bo Li\n3,가은",
        "| Name |\n|---|\n| 김하늘 |\n| Bo Li |\n| 가은 |",
    ] {
        for bytes in as_saved(text) {
            assert_eq!(names(&read_entrants(&bytes).unwrap()), ["김하늘", "Bo Li", "가은"], "{text}");
        }
    }
}

#[test]
fn odd_names_are_names() {
    for list in [["참가자 1", "참가자 2", "참가자 3"], ["=1+1", "Sum", "007"], ["1. FC Bo", "Bo", "Bo"]] {
        assert_eq!(names(&read(&list.join("\n"))), list);
    }
    assert_eq!(names(&read("\"Kim, Bo\"\nLee")), ["Kim, Bo", "Lee"]);
}

#[test]
fn seeds_groups_and_what_was_left_out_are_reported() {
    let list = read("Spring Cup\n소속,Name,Phone,시드\n서울,하늘,010,2\n-,Bo,,\n부산,,011,3\n");
    let details: Vec<_> =
        list.entrants.iter().map(|entrant| (entrant.row, entrant.seed, entrant.group.as_deref())).collect();
    assert_eq!(details, [(3, Some(2), Some("서울")), (4, None, None)]);
    let skipped: Vec<_> = list.skipped.iter().map(|row| (row.row, &*row.text, &*row.reason)).collect();
    assert_eq!(skipped, [(1, "Spring Cup", "it is above the header"), (5, "부산, 011, 3", "it has no name")]);
    assert_eq!(list.ignored_columns, ["Phone"]);
}

#[test]
fn what_is_unclear_names_its_row_and_cause() {
    for (text, row, cause) in [
        ("하늘\nKim, Bo\n가은", 2, "unclear which part of \"Kim, Bo\""),
        ("Name\n하늘\nKim, Bo\n가은", 3, "more cells than the header"),
        ("이름,Name\n하늘,Sky", 1, "mean the same"),
        ("Name,Seed\n하늘,first", 2, "the seed \"first\" is not a whole number"),
        (&format!("하늘\n{}", "가".repeat(101)), 2, "longer than 100 characters"),
        (&"Bo\n".repeat(10_001), 10_001, "at most 10000 rows"),
    ] {
        let error = read_entrants(text.as_bytes()).unwrap_err();
        assert!(error.row() == Some(row) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_workbook_is_read_from_the_sheet_with_names() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "How to fill this in").unwrap();
    workbook.add_worksheet().write_column(0, 0, ["Name", "Hidden"]).unwrap().set_hidden(true);
    workbook.add_worksheet().write_column(2, 1, ["이름", "하늘"]).unwrap().write(5, 1, 7).unwrap();
    let list = read_entrants(&workbook.save_to_buffer().unwrap()).unwrap();
    assert_eq!(names(&list), ["하늘", "7"]);
    assert_eq!((list.entrants[1].row, &*list.skipped[0].text), (6, "How to fill this in"));
}
