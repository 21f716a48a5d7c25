//! What libpq adds to a connection string: a service, the `PG*` variables, and the files in the home folder.

use std::{
    env, fs,
    os::unix::{ffi::OsStringExt, fs::MetadataExt},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};

use super::conninfo::{Conninfo, KEYWORDS};

/// A URL that says all that `given` means in this environment. The embedded cluster's never passes through here.
pub fn with_environment(given: &str) -> anyhow::Result<String> {
    let mut info = Conninfo::parse(given).context("cannot read DATABASE_URL")?;
    if let Some(service) = info.get("service").map(str::to_owned).or_else(|| env::var("PGSERVICE").ok()) {
        add_service(&mut info, &service)?;
    }
    for (key, variable) in KEYWORDS.into_iter().chain([("requiressl", Some("PGREQUIRESSL"))]) {
        if let Some((variable, value)) = variable.and_then(|name| Some((name, env::var_os(name)?))) {
            info.set_default(key, value.into_vec()).with_context(|| format!("cannot read {variable}"))?;
        }
    }
    let files = [
        ("passfile", ".pgpass"),
        ("sslrootcert", ".postgresql/root.crt"),
        ("sslcrl", ".postgresql/root.crl"),
        ("sslcert", ".postgresql/postgresql.crt"),
        ("sslkey", ".postgresql/postgresql.key"),
    ];
    for (key, name) in files {
        let is_wanted = match key {
            "sslcrl" => info.get("sslcrldir").is_none(),
            // Where these roots fail in a weaker mode, libpq goes on in plain text. Unchecked TLS is no worse.
            "sslrootcert" => !matches!(info.get("sslmode"), None | Some("allow" | "prefer")),
            _ => true,
        };
        if let Some(file) = in_home(name).filter(|file| file.exists() && info.get(key).is_none() && is_wanted) {
            info.set(key, file.into_os_string().into_vec())?;
        }
    }
    Ok(info.to_url())
}

fn in_home(name: &str) -> Option<PathBuf> {
    Some(env::home_dir()?.join(name))
}

fn add_service(info: &mut Conninfo, service: &str) -> anyhow::Result<()> {
    let own = env::var_os("PGSERVICEFILE").map(PathBuf::from).or_else(|| in_home(".pg_service.conf"));
    let system = env::var_os("PGSYSCONFDIR").unwrap_or_else(|| "/etc/postgresql-common".into());
    for file in own.into_iter().chain([Path::new(&system).join("pg_service.conf")]) {
        let (text, heading) = (fs::read_to_string(&file).unwrap_or_default(), format!("[{service}]"));
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        if lines.any(|line| line.starts_with(&heading)) {
            let cannot = || format!("cannot read the service {service} in {}", file.display());
            for line in lines.take_while(|line| !line.starts_with('[')) {
                let pair = line.split_once('=').filter(|_| !line.starts_with("ldap"));
                let (key, value) =
                    pair.context("each line must be key=value; LDAP is not asked").with_context(cannot)?;
                info.set_default(key, value).with_context(cannot)?;
            }
            return Ok(());
        }
    }
    bail!("service={service} is in no service file that can be read; name its file in PGSERVICEFILE")
}

/// A file of `host:port:database:user:password`, in which `*` matches anything.
#[derive(Default)]
pub struct Passwords(Vec<u8>);

impl Passwords {
    pub fn read(file: &str) -> Self {
        if fs::metadata(file).is_ok_and(|file| file.mode() & 0o077 != 0) {
            tracing::warn!("the password file {file} is ignored, since others may read it; chmod 600 mends that");
            return Self::default();
        }
        Self(fs::read(file).unwrap_or_default())
    }

    pub fn find(&self, wanted: [&str; 4]) -> Option<Vec<u8>> {
        self.0.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"#")).find_map(|line| {
            let mut rest = line.strip_suffix(b"\r").unwrap_or(line);
            let matches = wanted.iter().all(|wanted| rest.starts_with(b"*:") | (field(&mut rest) == wanted.as_bytes()));
            matches.then(|| field(&mut rest))
        })
    }
}

/// Takes up to the next colon that no backslash escapes.
fn field(line: &mut &[u8]) -> Vec<u8> {
    let (mut bytes, mut field) = (line.iter(), Vec::new());
    while let Some(&byte) = bytes.next().filter(|&&byte| byte != b':') {
        field.push(if byte == b'\\' { *bytes.next().unwrap_or(&byte) } else { byte });
    }
    *line = bytes.as_slice();
    field
}
