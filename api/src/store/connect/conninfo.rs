//! libpq's connection strings, in both forms: `postgresql://host/name?key=value` and `host=… dbname=…`.

use std::collections::BTreeMap;

use anyhow::{Context, bail, ensure};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, percent_encode};

/// Every keyword of libpq 18, with the variable that stands in for it.
pub const KEYWORDS: [(&str, Option<&str>); 50] = [
    ("application_name", Some("PGAPPNAME")),
    ("channel_binding", Some("PGCHANNELBINDING")),
    ("client_encoding", Some("PGCLIENTENCODING")),
    ("connect_timeout", Some("PGCONNECT_TIMEOUT")),
    ("dbname", Some("PGDATABASE")),
    ("fallback_application_name", None),
    ("gssdelegation", Some("PGGSSDELEGATION")),
    ("gssencmode", Some("PGGSSENCMODE")),
    ("gsslib", Some("PGGSSLIB")),
    ("host", Some("PGHOST")),
    ("hostaddr", Some("PGHOSTADDR")),
    ("keepalives", None),
    ("keepalives_count", None),
    ("keepalives_idle", None),
    ("keepalives_interval", None),
    ("krbsrvname", Some("PGKRBSRVNAME")),
    ("load_balance_hosts", Some("PGLOADBALANCEHOSTS")),
    ("max_protocol_version", Some("PGMAXPROTOCOLVERSION")),
    ("min_protocol_version", Some("PGMINPROTOCOLVERSION")),
    ("oauth_client_id", None),
    ("oauth_client_secret", None),
    ("oauth_issuer", None),
    ("oauth_scope", None),
    ("options", Some("PGOPTIONS")),
    ("passfile", Some("PGPASSFILE")),
    ("password", Some("PGPASSWORD")),
    ("port", Some("PGPORT")),
    ("replication", None),
    ("require_auth", Some("PGREQUIREAUTH")),
    ("requirepeer", Some("PGREQUIREPEER")),
    ("scram_client_key", None),
    ("scram_server_key", None),
    ("service", Some("PGSERVICE")),
    ("ssl_max_protocol_version", Some("PGSSLMAXPROTOCOLVERSION")),
    ("ssl_min_protocol_version", Some("PGSSLMINPROTOCOLVERSION")),
    ("sslcert", Some("PGSSLCERT")),
    ("sslcertmode", Some("PGSSLCERTMODE")),
    ("sslcompression", Some("PGSSLCOMPRESSION")),
    ("sslcrl", Some("PGSSLCRL")),
    ("sslcrldir", Some("PGSSLCRLDIR")),
    ("sslkey", Some("PGSSLKEY")),
    ("sslkeylogfile", None),
    ("sslmode", Some("PGSSLMODE")),
    ("sslnegotiation", Some("PGSSLNEGOTIATION")),
    ("sslpassword", None),
    ("sslrootcert", Some("PGSSLROOTCERT")),
    ("sslsni", Some("PGSSLSNI")),
    ("target_session_attrs", Some("PGTARGETSESSIONATTRS")),
    ("tcp_user_timeout", None),
    ("user", Some("PGUSER")),
];

const NEITHER_FORM: &str = "it is neither a URL that starts with postgresql:// nor a list of key=value";

/// Values are bytes, since a password need not be UTF-8.
#[derive(Default, PartialEq, Eq)]
pub struct Conninfo(BTreeMap<&'static str, Vec<u8>>);

impl Conninfo {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let mut info = Self::default();
        match ["postgresql://", "postgres://"].into_iter().find_map(|scheme| text.strip_prefix(scheme)) {
            Some(url) => info.read_url(url)?,
            None => info.add_all(pairs(text)?)?,
        }
        Ok(info)
    }

    pub fn to_url(&self) -> String {
        let pairs = self.0.iter().map(|(key, value)| format!("{key}={}", percent_encode(value, NON_ALPHANUMERIC)));
        format!("postgresql://?{}", pairs.collect::<Vec<_>>().join("&"))
    }

    /// An empty value asks for the default.
    pub fn bytes(&self, key: &str) -> Option<&[u8]> {
        self.0.get(key).map(Vec::as_slice).filter(|value| !value.is_empty())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        str::from_utf8(self.bytes(key)?).ok()
    }

    pub fn number<T: std::str::FromStr>(&self, key: &str) -> anyhow::Result<Option<T>> {
        let parse = |value: &str| value.trim().parse().ok().with_context(|| format!("{key}={value} is not a number"));
        self.get(key).map(parse).transpose()
    }

    /// The value, which must be one of `choices`. The first is the default.
    pub fn choice(&self, key: &str, choices: &[&'static str]) -> anyhow::Result<&'static str> {
        let value = self.get(key).unwrap_or(choices[0]);
        let found = choices.iter().copied().find(|choice| choice.eq_ignore_ascii_case(value));
        found.with_context(|| format!("{key}={value} is not one of {}", choices.join(", ")))
    }

    pub fn set(&mut self, key: &str, value: Vec<u8>) -> anyhow::Result<()> {
        self.0.extend([keyword(key, value)?]);
        Ok(())
    }

    /// Sets what has not been set, not even to nothing.
    pub fn set_default(&mut self, key: &str, value: impl Into<Vec<u8>>) -> anyhow::Result<()> {
        let (key, value) = keyword(key, value.into())?;
        self.0.entry(key).or_insert(value);
        Ok(())
    }

    fn read_url(&mut self, url: &str) -> anyhow::Result<()> {
        let decode = |text: &str| percent_decode_str(text).collect::<Vec<_>>();
        let (credentials, rest) =
            url.split_once('@').filter(|(before, _)| are_credentials(before)).unwrap_or(("", url));
        let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (hosts, dbname) = rest.split_once('/').unwrap_or((rest, ""));
        let (hosts, ports): (Vec<_>, Vec<_>) = hosts.split(',').map(host_and_port).collect::<anyhow::Result<_>>()?;
        let (hosts, ports) = (hosts.join(","), ports.join(","));

        let parts = [("user", user), ("password", password), ("host", &*hosts), ("port", &*ports), ("dbname", dbname)];
        let parts = parts.into_iter().filter(|(_, value)| !value.is_empty());
        let mut pairs: Vec<_> = parts.map(|(key, value)| (key.to_owned(), decode(value))).collect();
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (key, value) = pair.split_once('=').context("a parameter has no `=`")?;
            pairs.push((percent_decode_str(key).decode_utf8_lossy().into(), decode(value)));
        }
        self.add_all(pairs)
    }

    /// The last value of a keyword holds. Only hosts add up, with their ports if each has one, as in Herald's first release.
    fn add_all(&mut self, pairs: Vec<(String, Vec<u8>)>) -> anyhow::Result<()> {
        let mut lists = BTreeMap::<_, Vec<_>>::new();
        for (key, value) in pairs {
            let (key, value) = keyword(&key, value)?;
            lists.entry(key).or_default().push(value);
        }
        let length =
            |key| lists.get(key).map_or(0, |list: &Vec<Vec<u8>>| list.join(&b',').split(|&it| it == b',').count());
        let ports_add_up = length("port") == length("host").max(length("hostaddr"));
        for (key, mut values) in lists {
            let adds_up = matches!(key, "host" | "hostaddr") || key == "port" && ports_add_up;
            self.0.insert(key, if adds_up { values.join(&b',') } else { values.pop().unwrap_or_default() });
        }
        Ok(())
    }
}

/// A keyword by its present name.
fn keyword(key: &str, value: Vec<u8>) -> anyhow::Result<(&'static str, Vec<u8>)> {
    ensure!(key == "password" || str::from_utf8(&value).is_ok(), "a setting is not UTF-8");
    Ok(match (key, &value[..]) {
        ("ssl", b"true") | ("requiressl", [b'1', ..]) => ("sslmode", b"require".into()),
        ("requiressl", _) => ("sslmode", b"prefer".into()),
        ("keepalives_retries", _) => ("keepalives_count", value),
        _ => match KEYWORDS.iter().find(|(known, _)| *known == key) {
            Some((known, _)) => (*known, value),
            None if key.chars().all(|it| it.is_ascii_alphanumeric() || it == '_') => {
                bail!("{key} is not a setting of libpq")
            }
            // It may be a mistyped URL, with a password in it.
            None => bail!(NEITHER_FORM),
        },
    })
}

/// Whether what stands before a URL's first `@` is a user and a password, which may have an unescaped `/` or `?`.
fn are_credentials(before: &str) -> bool {
    let key = before.split_once('?').and_then(|(_, query)| query.split_once('=')).map(|(key, _)| key);
    key.is_none_or(|key| keyword(key, b"true".into()).is_err()) && !before.split(':').next().unwrap_or("").contains('/')
}

fn host_and_port(text: &str) -> anyhow::Result<(&str, &str)> {
    let Some(bracketed) = text.strip_prefix('[') else { return Ok(text.split_once(':').unwrap_or((text, ""))) };
    let parts = bracketed.split_once("]:").or_else(|| Some((bracketed.strip_suffix(']')?, "")));
    parts.context("an IPv6 address lacks its `]`")
}

/// Reads `key = value key='a \'quoted\' value'`.
fn pairs(mut text: &str) -> anyhow::Result<Vec<(String, Vec<u8>)>> {
    let mut pairs = Vec::new();
    while !text.trim().is_empty() {
        let (key, rest) = text.split_once('=').context(NEITHER_FORM)?;
        let (mut rest, mut value) = (rest.trim_start().chars(), String::new());
        let is_quoted = rest.as_str().starts_with('\'') && rest.next().is_some();
        loop {
            match rest.next() {
                None if is_quoted => bail!("a quoted value has no end"),
                None => break,
                Some('\'') if is_quoted => break,
                Some(space) if !is_quoted && space.is_whitespace() => break,
                Some('\\') => value.extend(rest.next()),
                Some(other) => value.push(other),
            }
        }
        pairs.push((key.trim().to_owned(), value.into()));
        text = rest.as_str();
    }
    Ok(pairs)
}

#[cfg(test)]
mod tests {
    use super::Conninfo;

    #[test]
    fn both_forms_say_the_same() {
        for (url, pairs) in [
            ("postgresql://", ""),
            ("postgres://bo:p%40ss@db:5433/a%20b", r"user=bo password = 'p@ss' host=db port=5433 dbname=a\ b"),
            ("postgresql://[::1],db:2,[::2]:3", "host=::1,db,::2 port=,2,3"),
            ("postgresql://%2Frun%2Fpg/db?", "host=/run/pg dbname=db"),
            ("postgresql://db:1/x?user=bo@site&port=2&ssl=true", "host=db port=2 dbname=x user=bo@site requiressl=1"),
            ("postgresql:///x?options=-c%20a%3Db+c&password=it%27s", r"dbname=x options='-c a=b+c' password='it\'s'"),
            // libpq reads these otherwise or not at all, but Herald's first release read them so.
            ("postgresql://bo:a/b?c%zz@db", "user=bo password=a/b?c%zz host=db"),
            ("postgresql://?host=a&port=1&host=b&port=2&keepalives_retries=3", "host=a,b port=1,2 keepalives_count=3"),
        ] {
            let read = Conninfo::parse(url).unwrap();
            assert_eq!(read.to_url(), Conninfo::parse(pairs).unwrap().to_url(), "{url}");
            assert!(Conninfo::parse(&read.to_url()).unwrap() == read, "{url}");
        }
    }

    #[test]
    fn a_refusal_never_shows_the_password() {
        for text in [
            "postgresq://bo:secret@db?sslmode=require",
            "mysql://bo:secret@db",
            "password='secret",
            "postgres://bo:secret@[::1",
        ] {
            assert!(!format!("{:#}", Conninfo::parse(text).err().unwrap()).contains("secret"), "{text}");
        }
    }
}
