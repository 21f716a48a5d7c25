//! From libpq's settings to the driver's, for each host. What the driver cannot do is refused by name.

use std::{net::IpAddr, path::Path, time::Duration};

use anyhow::{Context, bail, ensure};
use rand::seq::SliceRandom;
use tokio_postgres::{Config, config::ChannelBinding};

use super::{conninfo::Conninfo, environment::Passwords};

/// Where builds of PostgreSQL put their socket.
const SOCKET_FOLDERS: [&str; 3] = ["/var/run/postgresql", "/run/postgresql", "/tmp"];

/// Each setting, the values of it that ask for nothing, and the way round.
const UNSUPPORTED: [(&str, &[&str], &str); 10] = [
    ("gssencmode", &["disable", "prefer"], "encrypt with sslmode=verify-full"),
    ("min_protocol_version", &["3.0"], "leave it out, since every server speaks 3.0"),
    ("oauth_client_id", &[], "sign in with a password or a client certificate"),
    ("oauth_issuer", &[], "sign in with a password or a client certificate"),
    ("replication", &["0", "false", "no", "off"], "leave it out"),
    ("require_auth", &[], "channel_binding=require insists on SCRAM"),
    ("requirepeer", &[], "keep the socket in a folder that only the server's user may write to"),
    ("scram_client_key", &[], "give the password"),
    ("sslcertmode", &["allow", "disable"], "leave it out, and have the server ask for the certificate in pg_hba.conf"),
    ("sslkeylogfile", &[], "leave it out"),
];

pub struct Host {
    /// Or the folder of a socket.
    pub name: String,
    /// If it is given, the name is not looked up.
    pub address: Option<IpAddr>,
    pub port: u16,
    /// It has no address and no TLS mode yet.
    pub config: Config,
}

impl Host {
    pub fn is_socket(&self) -> bool {
        self.name.starts_with('/')
    }
}

/// In the order in which they are to be tried.
pub fn hosts(info: &Conninfo) -> anyhow::Result<Vec<Host>> {
    for (key, harmless, way_round) in UNSUPPORTED {
        if let Some(value) = info.get(key).filter(|value| !harmless.contains(&&*value.to_lowercase())) {
            let shown = if harmless.is_empty() { String::new() } else { format!("={value}") };
            bail!("Herald does not support {key}{shown}; {way_round}");
        }
    }
    let list = |key| info.get(key).map_or(Vec::new(), |list| list.split(',').collect());
    let (names, addresses, ports) = (list("host"), list("hostaddr"), list("port"));
    let count = names.len().max(addresses.len()).max(1);
    ensure!([&names, &addresses].iter().all(|it| [0, count].contains(&it.len())), "host and hostaddr differ in length");
    ensure!([0, 1, count].contains(&ports.len()), "there are {} ports for {count} hosts", ports.len());

    let shared = shared_config(info)?;
    let passwords = info.get("passfile").filter(|_| info.bytes("password").is_none()).map(Passwords::read);
    let mut hosts = Vec::new();
    for index in 0..count {
        let [name, address, port] = [names.get(index), addresses.get(index), ports.get(index).or(ports.first())]
            .map(|it| it.copied().filter(|it| !it.is_empty()));
        let port: u16 =
            port.map_or(Ok(5432), |it| it.trim().parse().with_context(|| format!("port={it} is not a port")))?;
        let has_socket = |folder: &&str| Path::new(folder).join(format!(".s.PGSQL.{port}")).exists();
        let default = SOCKET_FOLDERS.into_iter().find(has_socket).unwrap_or(SOCKET_FOLDERS[0]);
        let name = name.filter(|name| address.is_none() || !name.starts_with('/')).or(address).unwrap_or(default);
        ensure!(
            !name.starts_with('@'),
            "Herald does not support the abstract socket host={name}; name a socket's folder"
        );
        let address =
            address.map(|it| it.parse().with_context(|| format!("hostaddr={it} is not an address"))).transpose()?;

        let mut config = shared.clone();
        config.host(name).port(port);
        let user = shared.get_user().unwrap_or_default();
        let find = |name| passwords.as_ref()?.find([name, &port.to_string(), info.get("dbname").unwrap_or(user), user]);
        let stored = || SOCKET_FOLDERS.contains(&name).then(|| find("localhost")).flatten().or_else(|| find(name));
        if let Some(password) = info.bytes("password").map(Vec::from).or_else(stored) {
            config.password(password);
        }
        hosts.push(Host { name: name.into(), address, port, config });
    }
    if info.choice("load_balance_hosts", &["disable", "random"])? == "random" {
        hosts.shuffle(&mut rand::rng());
    }
    Ok(hosts)
}

/// `client_encoding` is left out, since only Herald reads what comes back, and it reads UTF-8.
fn shared_config(info: &Conninfo) -> anyhow::Result<Config> {
    let mut config = Config::new();
    match info.get("user") {
        Some(user) => config.user(user),
        None => config.user(whoami::username().context("this process has no user name; give user=")?),
    };
    if let Some(dbname) = info.get("dbname") {
        config.dbname(dbname);
    }
    if let Some(options) = info.get("options") {
        config.options(options);
    }
    config.application_name(info.get("application_name").or(info.get("fallback_application_name")).unwrap_or("herald"));
    config.channel_binding(match info.choice("channel_binding", &["prefer", "disable", "require"])? {
        "prefer" => ChannelBinding::Prefer,
        "disable" => ChannelBinding::Disable,
        _ => ChannelBinding::Require,
    });

    // With the system's defaults, a connection whose packets vanish would be kept for two hours.
    let positive = |key, default| {
        anyhow::Ok(info.number::<i32>(key)?.filter(|&number| number > 0).map_or(default, i32::unsigned_abs))
    };
    config.connect_timeout(Duration::from_secs(positive("connect_timeout", 5)?.into()));
    config.tcp_user_timeout(Duration::from_millis(positive("tcp_user_timeout", 12_000)?.into()));
    config.keepalives(info.number::<i32>("keepalives")? != Some(0));
    config.keepalives_idle(Duration::from_secs(positive("keepalives_idle", 4)?.into()));
    config.keepalives_interval(Duration::from_secs(positive("keepalives_interval", 2)?.into()));
    config.keepalives_retries(positive("keepalives_count", 4)?);
    Ok(config)
}
