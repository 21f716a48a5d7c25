use rust_xlsxwriter::Workbook;

use super::{as_saved, read_entrants};
use crate::files::{Choices, FileError, entrants::EntrantList};

pub fn names(list: &EntrantList) -> Vec<&str> {
    list.entrants.iter().map(|entrant| entrant.name.as_str()).collect()
}

pub fn read(text: &str) -> EntrantList {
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
    for list in [["참가자 1", "참가자 2", "참가자 3"], ["=1+1", "Sum", "007"], ["1. FC Bo", "Bo ✅", "Bo"]] {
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
        ("Kim, Bo\nLee, Al", 1, "unclear which part of \"Kim, Bo\""),
        ("하늘\t서울\n가은", 1, "unclear which part"),
        ("Name,Club\n하늘,서울\nKim, Bo,부산", 3, "more cells than the header"),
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

#[test]
fn a_forms_export_gives_the_names_that_were_typed() {
    for text in [
        "Timestamp,Email Address,Team name,Please enter your full name *\n1,a@b.co,Reds,김하늘\n2,c@d.co,Reds,Bo Li",
        "타임스탬프,입금자명,Q2. 참가자 성함을 적어 주세요,뒤풀이 참석 여부\n1,김부모,김하늘,불참\n2,이부모,Bo Li,참석",
        "ID,Start time,Completion time,Email,Name,Name2\n1,1,1,a@b.co,Kim (Sales),김하늘\n2,2,2,c@d.co,Bo Li,",
        "ID,시작 시간,완료 시간,전자 메일,이름,이름2\n1,1,1,anonymous,,김하늘\n2,2,2,anonymous,,Bo Li",
        "응답일시,참여자,닉네임(*)\n1,ab****,김하늘\n2,cd****,Bo Li",
        "Timestamp,Type,Name,Name\n1,Solo,김하늘,\n2,Guest,,Bo Li",
        "Buyer first name,Buyer last name,Attendee first name,Attendee last name\nA,B,하늘,김\nA,B,Bo,Li",
        "Name (First),Name (Last),Email\n하늘,김,a@b.co\nBo,Li,c@d.co",
        "Name,Last name\n김하늘,김\nBo Li,Li",
        "name,approval_status\n김하늘,approved\nAl,declined\nBo Li,approved\nCy,waitlist",
        "Name,Will you attend?,Checked in\n김하늘,Yes,No\nAl,\"No, sorry\",No\nBo Li,\"Yes, I'll be there\",No",
        "이름,참석 여부,결제 상태\n김하늘,O,입금 대기\n가은,X,\n나래,O,환불 완료\nBo Li,O,결제 완료",
        "예매번호,예매자명,취소 여부\n1,김하늘,N\n2,가은,Y\n3,Bo Li,",
        "번호,이름/연락처\n1,김하늘 / 010-0000-0001\n2,Bo Li (bo@example.com)\n3,",
        "이름,소속\n김하늘,서울\nBo Li,부산\n\n대기자,\n가은,서울",
        "번호,참가자,\n,이름,연락처\n1,김하늘,010\n2,Bo Li,011",
        "No,Name,\n,First,Last\n1,하늘,김\n2,Bo,Li",
        "이름,입금,비고\n김하늘,대기,취소 규정 문의\n가은,완료,취소\nBo Li,완료,",
        "Name,Ticket Type\n김하늘,General\nAl,Waitlist\nBo Li,General",
        "응답일시,참여자,카페 닉네임(*)\n1,참여자1,김하늘\n2,참여자2,Bo Li",
        "Nr;Teilnehmer;Telefon\n1;김하늘;010\n2;Bo Li;011",
    ] {
        assert_eq!(names(&read(text)), ["김하늘", "Bo Li"], "{text}");
    }
}

#[test]
fn a_table_without_names_gives_none() {
    for text in [
        "Order ID,Attendee first name,Attendee last name",
        "응답일시,참여자,이름을 입력해주세요(*)",
        "Club,Seed\n서울,1\n부산,2",
    ] {
        assert_eq!(read_entrants(text.as_bytes()).unwrap_err().reason(), Some("no_names"), "{text}");
    }
}

#[test]
fn a_name_that_is_merged_over_rows_is_one_entrant() {
    let (mut workbook, format) = (Workbook::new(), rust_xlsxwriter::Format::new());
    let sheet = workbook.add_worksheet().write_row(0, 0, ["소속", "이름", "메모"]).unwrap();
    sheet.merge_range(1, 0, 3, 0, "서울", &format).unwrap().merge_range(1, 1, 2, 1, "하늘", &format).unwrap();
    sheet.write(3, 1, "가은").unwrap().write_column(1, 2, ["a", "b"]).unwrap();
    let list = read_entrants(&workbook.save_to_buffer().unwrap()).unwrap();
    let entrants: Vec<_> = list.entrants.iter().map(|entrant| (&*entrant.name, entrant.group.as_deref())).collect();
    assert_eq!(entrants, [("하늘", Some("서울")), ("가은", Some("서울"))]);
}

fn choose(text: &str, columns: &str, skip: &str, take: &str) -> Result<EntrantList, FileError> {
    let [skip_rows, take_rows] = [skip, take].map(|rows| rows.to_owned().try_into().unwrap());
    let choices = Choices { sheet: None, columns: columns.to_owned().try_into().unwrap(), skip_rows, take_rows };
    crate::files::read_entrants(text.into(), &choices)
}

#[test]
fn the_caller_overrules_columns_and_rows() {
    for (text, columns, skip, take) in [
        ("Name,Tag\nA,하늘\nB,Bo Li", "tag:name", "", ""),
        ("Name,Tag\nA,하늘\nB,Bo Li", "B:name", "", ""),
        ("Verein,Teilnehmer\nA,하늘\nB,Bo Li", "Teilnehmer:name", "", ""),
        ("Verein,Teilnehmer\nA,하늘\nB,Bo Li", "2:name", "1", ""),
        ("하늘,\nBo,Li", "1:name,2:family_name", "", ""),
        ("하늘,서울\nBo Li,부산", "2:group", "", ""),
        ("Name,Status\n하늘,ok\nBo Li,refunded", "2:ignore", "", ""),
        ("Name,Seed\n하늘,1\nAl,first\nBo Li,2", "", "3", ""),
        ("1. 하늘\n2. Al\n대기\n1. Bo Li\n2. Cy", "", "2", "4"),
    ] {
        assert_eq!(names(&choose(text, columns, skip, take).unwrap()), ["하늘", "Bo Li"], "{text} with {columns}");
    }
    for columns in ["3:name", "Phone:name", "1:colour"] {
        assert!(matches!(choose("Name,Tag\nA,B", columns, "", ""), Err(FileError::BadChoice { .. })), "{columns}");
    }
}
