//! Whose a request is, and what it may have.

use super::request::Request;
use crate::entrance::{Entrance, Route};
use std::net::{IpAddr, SocketAddr};

impl Entrance {
    /// Each proxy adds the address that it heard from. Whatever is before the first stranger is that stranger's word.
    pub(super) fn client_address(&self, request: &Request, route: Route) -> IpAddr {
        let mut address = route.address;
        for hop in request.list("X-Forwarded-For").rev() {
            match hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())) {
                Ok(earlier) if self.proxy.trusts(address) => address = earlier.to_canonical(),
                _ => break,
            }
        }
        address
    }

    pub(super) fn is_encrypted(&self, request: &Request, route: Route) -> bool {
        route.is_encrypted || route.is_proxied && request.list("X-Forwarded-Proto").next_back() == Some("https")
    }

    /// A browser names the site whose page is asking. Other programs name none, and act for no other site.
    pub(super) fn allows_origin(&self, request: &Request, route: Route) -> bool {
        let Some(origin) = request.header("Origin") else { return true };
        let host = request.header("Host").unwrap_or_default();
        // Any site can point a name of its own at a visitor's loopback address.
        let is_our_name = !route.local.is_loopback() || route.is_proxied || is_local_name(host);
        let is_our_page =
            is_our_name && origin.split_once("://").is_some_and(|(_, site)| site.eq_ignore_ascii_case(host));
        is_our_page || self.web.url.iter().chain(&self.web.origins).any(|site| site.has_origin(origin))
    }

    /// With no list, only this machine may, and not when it could be passing on a stranger's request.
    pub(super) fn allows_metrics(&self, request: &Request, address: IpAddr) -> bool {
        if let Some(networks) = &self.web.metrics_from {
            return networks.iter().any(|network| network.0.contains(&address));
        }
        let is_forwarded =
            ["X-Forwarded-For", "X-Real-IP", "Forwarded", "Via"].map(|name| request.header(name).is_some());
        let may_be_proxied = is_forwarded.contains(&true) || self.web.url.is_some() || self.proxy.trusts(address);
        address.is_loopback() && !may_be_proxied && request.header("Host").is_none_or(is_local_name)
    }
}

fn is_local_name(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|_| !host.ends_with(']')).map_or(host, |(name, _port)| name);
    let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
    name.eq_ignore_ascii_case("localhost")
        || address.is_ok_and(|address| address.is_loopback() || address.is_unspecified())
}
