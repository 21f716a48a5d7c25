use super::entrants::{names, read};

#[test]
fn a_list_from_a_chat_gives_those_who_come() {
    for text in [
        "<3월 정모>\n참가비: 5,000원, 현장 결제\n이름, 연락처 남겨 주세요!\n\n1. 윤가람\n2. 한도담\n3. 서나래\n\n많은 참여 부탁드립니다",
        "🎲 Game night 🎲\nSaturday 3/14, bring sleeves\n1) 윤가람\n2) 한도담\n3) 서나래\n4)\n5) ___",
        "🎲 별빛 카페\n📅 3/14 오후 2시\n윤가람\n한도담\n서나래",
        "- 일시: 3/14\n- 장소: 별빛\n참석자 (3명)\n- 윤가람\n- 한도담\n- 서나래\n불참자\n- 강바다",
        "1. 일시: 3/14\n2. 장소: 별빛\n3. 참가자\n✅ 윤가람\n✅ 한도담\n✅ 서나래",
        "① 윤가람\n②한도담\n③ 서나래\n④",
        "9️⃣ 윤가람\n🔟 한도담\n1️⃣1️⃣ 서나래",
        "1 윤가람\n2 한도담\n3 서나래\n4",
        "1번 윤가람\n2번 한도담\n3번 서나래",
        "#1 윤가람\n#2 한도담\n#3 서나래",
        "1. 윤가람\n2. 한도담\n서나래",
        "1. 윤가람\n2. 한도담\n3. 서나래\n----------\n[대기자 명단]\n4. 오미르",
        "1. 윤가람\n2. 한도담\n3. 서나래\n대기1. 오미르\n예비 2번 강바다",
        "Not going (1):\nAl\n\nGoing:\n윤가람\n한도담\n서나래\n\nWaitlist\nCy",
        "참석: 윤가람, 한도담, 서나래\n불참: 강바다, 오미르",
        "참석(3명) : 윤가람 / 한도담 / 서나래 불참: 강바다",
        "1. 윤가람 (입금 완료)\n2. 오미르 (취소)\n3. 한도담\n4. 강바다 - 불참\n5. 서나래(늦참)",
        "1. 윤가람/010-0000-0001/서울\n2. 한도담(01000000002)\n3. 서나래 narae@example.com",
        "윤가람, 010 0000 0001\n한도담, +82 10-0000-0002\n서나래",
        "윤가람 연락처: 010.0000.0001\n010-0000-0002 한도담\n서나래 @narae",
        "3월 정모 1.윤가람 2.한도담 3.서나래 4. 대기 1.오미르",
        "1) 윤가람, 2) 한도담, 3) 서나래",
        "①윤가람②한도담③서나래",
        "1️⃣ 윤가람 2️⃣ 한도담 3️⃣ 서나래",
        "1.윤가람 2.한도담\n3.서나래",
        "윤가람 한도담 서나래",
        "윤가람, 한도담, and 서나래",
        "윤가람, 한도담\n서나래",
        "[가람] [오후 3:12] 1. 윤가람\n2. 한도담\n[나래] [오후 3:20] 1. 윤가람\n2. 한도담\n3. 서나래",
        "1.\u{2060} \u{2060}윤가람\n2.\u{2060} @\u{2068}한도담\u{2069}\n3. 서나래\n4.\u{2060} \u{2060}\n5. open",
        "Rules:\n1. Be on time\n2. No phones\n\nPlayers:\n1. 윤가람\n2. 한도담\n3. 서나래",
        "[참석] 3명\n윤가람\n한도담\n서나래\n[불참] 1명\n오미르",
        "1테이블: 윤가람, 한도담\nTable 2\n서나래",
        "1. 윤가람 ✅\n2. ~Al~\n3. 한도담 (30분 늦음)\n4. Cy (dropped out)\n5. 오미르(개인사정으로 불참)\n6. 서나래 카톡 narae92",
        "이름/나이/지역\n1. 윤가람/30/서울\n2. 한도담 / 28\n3. 서나래",
        "Spring Open\nSaturday 14 March\n\n윤가람\n한도담\n서나래",
        "@윤가람 @한도담 @서나래",
        "윤가람, 한도담 and 서나래.",
        "A조\n1. 윤가람\n2. 한도담\n\nB조\n1. 서나래",
    ] {
        assert_eq!(names(&read(text)), ["윤가람", "한도담", "서나래"], "{text}");
    }
}

#[test]
fn a_name_may_hold_a_separator_or_look_like_something_else() {
    for list in [
        &["하늘", "Kim, Bo", "가은"][..],
        &["Hank, Jr.", "Al Roy, III"],
        &["NM | Quill", "XQ | Fennel"],
        &["NM | Quill"],
        &["Hank, Jr."],
        &["하늘", "미정", "Void", "Maybe", "김 미정"],
        &["Nick", "Quill", "Guest", "Who?", "NoShow", "Player", "박 대기", "감자입니다"],
        &["50 Cent", "Player123456789", "Bo (A)", "Anne-Marie", "Al Going"],
    ] {
        assert_eq!(names(&read(&list.join("\n"))), list);
    }
    assert_eq!(names(&read("1. Hank, Jr.\n2. NM | Quill\n3. 대기")), ["Hank, Jr.", "NM | Quill", "대기"]);
    assert_eq!(names(&read("Al, Hank, Jr., NM | Quill")), ["Al", "Hank, Jr.", "NM | Quill"]);
}

#[test]
fn each_row_is_accounted_for_and_guesses_are_marked() {
    let list = read("금요일\n1. Bo\n2. Bo\n3.\n대기\n1. Al");
    let code = |remark: &Option<crate::files::Remark>| remark.as_ref().map_or("", |remark| remark.code);
    let rows: Vec<_> = list.reading.rows.iter().map(|row| (code(&row.reason), code(&row.doubt))).collect();
    let expected =
        [("title", "may_be_name"), ("", ""), ("", "repeated_name"), ("no_name", ""), ("heading", ""), ("waiting", "")];
    assert_eq!(rows, expected);
}
