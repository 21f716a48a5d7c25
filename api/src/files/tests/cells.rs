use chrono::{DateTime, Utc};

use crate::files::{Cell, CellError, DateOrder};

fn utc(text: &str) -> Result<Option<DateTime<Utc>>, CellError> {
    Ok(Some(text.parse().unwrap()))
}

#[test]
fn whole_numbers_have_many_spellings() {
    for text in ["41", "+41", "041", "41.0", "41,00", "41.", "4.1E+01", "4,100e1", "41점", "41 Pts", "４１", "'41"] {
        assert_eq!(Cell::from(text).integer(), Ok(Some(41)), "{text}");
    }
    for text in ["-1234", "−1,234", "(1 234)", "-1.234,00", "-1,234.0", "-1'234", "-1\u{A0}234"] {
        assert_eq!(Cell::from(text).integer(), Ok(Some(-1234)), "{text}");
    }
    assert_eq!(Cell::Number(0.1 * 3.0 * 10.0).integer(), Ok(Some(3)));
    assert_eq!(Cell::from(" ").integer(), Ok(None));
}

#[test]
fn a_doubtful_number_is_never_guessed() {
    for text in ["1.234", "41.000", "41,000"] {
        assert!(matches!(Cell::from(text).integer(), Err(CellError::Ambiguous(_))), "{text}");
    }
    for text in ["41.5", "4 1", "1,2,3", "NaN", "inf", "1e400", "99999999999999999999", "--3", "-", ".", "41%", "점"] {
        assert!(matches!(Cell::from(text).integer(), Err(CellError::Invalid(_))), "{text}");
    }
}

#[test]
fn dates_have_many_spellings() {
    let spellings = "2009-11-21|2009/11/21|2009. 11. 21.|2009년 11월 21일 (토)|09년 11월 21일 토요일|20091121|40138|21 Nov 2009|\
                     21-Nov-09|Saturday, November 21st, 2009|21.11.2009|11/21/2009|11/21/09";
    for text in spellings.split('|') {
        assert_eq!(Cell::from(text).date(None), utc("2009-11-21T00:00:00Z"), "{text}");
    }
    let spellings = "2009-11-21T23:30:00+09:00|2009-11-21 14:30|2009-11-21T14:30:00.000|11/21/2009 2:30 PM|1258813800|\
                     2009. 11. 21. 오후 2:30:00|2009년 11월 21일 오후 11시 30분 KST|2009-11-21 09:30 -0500|40138.6041666667";
    for text in spellings.split('|') {
        assert_eq!(Cell::from(text).date(None), utc("2009-11-21T14:30:00Z"), "{text}");
    }
    for text in ["2009-02-30", "2009", "21 Nov", "yesterday", "2009-11-21 25:00", "2009-11-21 10:00 CST", "1e300", ":"]
    {
        assert!(matches!(Cell::from(text).date(None), Err(CellError::Invalid(_))), "{text}");
    }
}

#[test]
fn day_and_month_need_an_order() {
    let cell = Cell::from("01/02/2009");
    let message = "\"01/02/2009\" may be 2009-02-01 or 2009-01-02; write it in that form";
    assert_eq!(cell.date(None), Err(CellError::Ambiguous(message.to_owned())));
    assert_eq!(cell.date(Some(DateOrder::MonthFirst)), utc("2009-01-02T00:00:00Z"));
    assert_eq!(cell.date_order(), None);
    assert_eq!(Cell::from("21/11/2009").date_order(), Some(DateOrder::DayFirst));
    assert!(matches!(Cell::from("09.11.21").date(None), Err(CellError::Ambiguous(_))));
}

#[test]
fn headers_and_ticks_are_read_loosely() {
    assert_eq!(Cell::from(" Bonus_Points (VP) ").key(), "bonuspoints");
    assert_eq!(Cell::from("[\u{110B}\u{1175}름]").key(), "이름");
    assert_eq!(["예", "FALSE", ""].map(|text| Cell::from(text).boolean()), [Ok(Some(true)), Ok(Some(false)), Ok(None)]);
    assert!(matches!(Cell::from("X").boolean(), Err(CellError::Ambiguous(_))));
}
