//! Which proxy a request goes through.

use ureq::http::Uri;
use ureq::{Proxy, ProxyProtocol};

use super::is_loopback;

/// `variable` reads the environment. A proxy that cannot be used is an error: going round it might leak.
pub fn for_url(url: &Uri, variable: impl Fn(&str) -> Option<String>) -> Result<Option<Proxy>, String> {
    let find = |name: &'static str| {
        let value = variable(name).or_else(|| variable(&name.to_lowercase()))?;
        Some((name, value.trim().to_owned())).filter(|(_, value)| !value.is_empty())
    };
    let is_exempt = find("NO_PROXY").is_some_and(|(_, hosts)| is_listed(url, &hosts));
    if is_exempt || url.host().is_some_and(is_loopback) {
        return Ok(None);
    }
    let names = match url.scheme_str() {
        Some("https") => ["HTTPS_PROXY", "ALL_PROXY", "HTTP_PROXY"],
        _ => ["HTTP_PROXY", "ALL_PROXY", "HTTPS_PROXY"],
    };
    let Some((name, address)) = names.into_iter().find_map(find) else { return Ok(None) };
    // The address may hold a password.
    let unusable = |_| format!("{name} is not the address of an http://, https:// or socks5:// proxy");
    Proxy::new(&address).map(Some).map_err(unusable)
}

/// As for curl, a name covers its subdomains, with or without a leading dot.
fn is_listed(url: &Uri, hosts: &str) -> bool {
    let hosts = hosts.split([',', ' ', '\t']).filter(|host| !host.is_empty());
    let list = hosts.fold(Proxy::builder(ProxyProtocol::Http), |list, host| {
        let name = host.trim_start_matches('.');
        list.no_proxy(name).no_proxy(&format!(".{name}"))
    });
    list.build().is_ok_and(|list| list.is_no_proxy(url))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(url: &str, variables: &[(&str, &str)]) -> Result<Option<String>, String> {
        let variable = |name: &str| variables.iter().find(|one| one.0 == name).map(|one| one.1.into());
        Ok(for_url(&url.parse().unwrap(), variable)?.map(|proxy| proxy.host().into()))
    }

    #[test]
    fn listed_hosts_and_this_machine_get_no_proxy() {
        let variables = [("https_proxy", "gate:3128"), ("NO_PROXY", "a.example, b.example  .c.example")];
        for host in ["a.example", "git.b.example", "c.example", "localhost", "127.0.0.2:80", "[::1]"] {
            assert_eq!(chosen(&format!("https://{host}/"), &variables), Ok(None), "{host}");
        }
        assert_eq!(chosen("https://ab.example/", &variables), Ok(Some("gate".into())));
    }

    #[test]
    fn the_schemes_own_proxy_comes_first() {
        let variables = [("ALL_PROXY", "socks5://all"), ("HTTPS_PROXY", "http://secure")];
        assert_eq!(chosen("https://a.example/", &variables), Ok(Some("secure".into())));
        assert_eq!(chosen("http://a.example/", &variables), Ok(Some("all".into())));
    }

    #[test]
    fn an_unusable_proxy_is_an_error_that_keeps_its_password() {
        for address in ["ftp://ada:secret@gate", "http://ada:secret word@gate"] {
            let error = chosen("https://a.example/", &[("HTTPS_PROXY", address), ("ALL_PROXY", "other")]);
            assert!(error.is_err_and(|error| error.contains("HTTPS_PROXY") && !error.contains("secret")));
        }
    }
}
