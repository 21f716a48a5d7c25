use chrono::{DateTime, Utc};

use crate::files::{Cell, CellError, DateOrder, DateStyle, Zone, words::Phrase};

fn utc(text: &str) -> Result<Option<DateTime<Utc>>, CellError> {
    Ok(Some(text.parse().unwrap()))
}

fn date_in(text: &str, order: Option<DateOrder>, zone: Option<&str>) -> Result<Option<DateTime<Utc>>, CellError> {
    let zone = zone.map(|zone| Zone::try_from(zone.to_owned()).unwrap());
    Ok(Cell::from(text).date(DateStyle { order, zone })?.map(|moment| moment.at))
}

fn date(text: &str) -> Result<Option<DateTime<Utc>>, CellError> {
    date_in(text, None, None)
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
        assert_eq!(date(text), utc("2009-11-21T00:00:00Z"), "{text}");
    }
    let spellings = "2009-11-21T23:30:00+09:00|2009-11-21 14:30|2009-11-21T14:30:00.000|11/21/2009 2:30 PM|1258813800|\
                     2009. 11. 21. 오후 2:30:00|2009년 11월 21일 오후 11시 30분 KST|2009-11-21 09:30 -0500|40138.6041666667";
    for text in spellings.split('|') {
        assert_eq!(date(text), utc("2009-11-21T14:30:00Z"), "{text}");
    }
    for text in ["2009-02-30", "2009", "21 Nov", "yesterday", "2009-11-21 25:00", "2009-11-21 10:00 XYZ", "1e300", ":"]
    {
        assert!(matches!(date(text), Err(CellError::Invalid(_))), "{text}");
    }
}

#[test]
fn day_and_month_need_an_order() {
    let message = "\"01/02/2009\" may be 2009-02-01 or 2009-01-02; write it in that form, or give `date_order`";
    assert_eq!(date("01/02/2009"), Err(CellError::Ambiguous(message.to_owned())));
    assert_eq!(date_in("01/02/2009", Some(DateOrder::MonthFirst), None), utc("2009-01-02T00:00:00Z"));
    assert_eq!(Cell::from("21/11/2009").date_orders(), Some(vec![DateOrder::DayFirst]));
    assert!(matches!(date("09.11.21"), Err(CellError::Ambiguous(_))));
    assert_eq!(date_in("09.11.21", Some(DateOrder::YearFirst), None), utc("2009-11-21T00:00:00Z"));
}

#[test]
fn a_time_may_have_a_zone_or_an_end() {
    let times = "9:30 AM EST|9:30 ET|10:30:00 EDT|15:30 CET|6:30 am (PST)|23:30 GMT+9|23:30:00 GMT+0900 (Korean Standard Time)|\
                 09:30-05:00|04:30:00-10:00|04:30 UTC-10:00|23:30 +0900 KST|14:30-15:30|14:30 ~ 15:00|2:30-3:15 PM|\
                 2:30 PM - 3:30 PM|오후 2:30~3:30|오후 2시 반부터 4시까지|23:30–00:30 KST|14:30 to 16:00";
    for time in times.split('|') {
        assert_eq!(date(&format!("2026-03-02 {time}")), utc("2026-03-02T14:30:00Z"), "{time}");
    }
    assert_eq!(date("2026-03-02 11:30-1:00 PM"), utc("2026-03-02T11:30:00Z"));
    assert_eq!(date("2026-03-02T09:00-10:00"), utc("2026-03-02T19:00:00Z"));
    for (time, cause) in
        [("09:00-10:00", "range"), ("23:00-01:00", "range"), ("10:00 CST", "CST"), ("10:00 IST", "IST")]
    {
        assert!(matches!(date(&format!("2026-03-02 {time}")), Err(CellError::Ambiguous(why)) if why.contains(cause)));
    }
}

#[test]
fn a_given_zone_moves_only_times_that_name_none() {
    for (text, zone, moment) in [
        ("2026-03-01 21:30", "Asia/Seoul", "2026-03-01T12:30:00Z"),
        ("2026-03-01 21:30~22:00", "asia/seoul", "2026-03-01T12:30:00Z"),
        ("46082.5", "Asia/Seoul", "2026-03-01T03:00:00Z"),
        ("2026-03-01", "Asia/Seoul", "2026-03-01T00:00:00Z"),
        ("46082", "Asia/Seoul", "2026-03-01T00:00:00Z"),
        ("2026-03-01 21:30 UTC", "Asia/Seoul", "2026-03-01T21:30:00Z"),
        ("1258813800", "Asia/Seoul", "2009-11-21T14:30:00Z"),
        ("2026-03-01 10:00 CST", "America/Chicago", "2026-03-01T16:00:00Z"),
        ("2026-03-01 10:00 CST", "Asia/Shanghai", "2026-03-01T02:00:00Z"),
        // The clocks skip the first, and show the second twice.
        ("2026-03-08 02:30", "America/New_York", "2026-03-08T07:30:00Z"),
        ("2026-11-01 01:30", "America/New_York", "2026-11-01T05:30:00Z"),
    ] {
        assert_eq!(date_in(text, None, Some(zone)), utc(moment), "{text} in {zone}");
    }
}

#[test]
fn headers_and_ticks_are_read_loosely() {
    assert_eq!(Phrase::outside_brackets(" Bonus_Points (VP) ").key, "bonuspoints");
    assert_eq!(Phrase::outside_brackets("[\u{110B}\u{1175}름]").key, "이름");
    assert_eq!(["예", "FALSE", ""].map(|text| Cell::from(text).boolean()), [Ok(Some(true)), Ok(Some(false)), Ok(None)]);
    assert!(matches!(Cell::from("X").boolean(), Err(CellError::Ambiguous(_))));
}
