//! How many connections each address has, on all ports together and from the moment that they are accepted.

use std::cell::RefCell;
use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::rc::Rc;

pub const CROWDED: &str = "There are too many connections from your address. Close one, and try again.\r\n";

pub struct Crowds {
    /// 0 for none.
    limit: u32,
    counts: RefCell<HashMap<IpAddr, u32>>,
}

/// One connection's share of its address's allowance, given back when dropped.
pub struct Place {
    pub address: IpAddr,
    crowds: Rc<Crowds>,
}

impl Crowds {
    pub fn new(limit: u32) -> Rc<Self> {
        Rc::new(Self { limit, counts: RefCell::default() })
    }

    pub fn join(self: &Rc<Self>, address: IpAddr) -> Option<Place> {
        let mut counts = self.counts.borrow_mut();
        let count = counts.entry(network(address)).or_default();
        (!(1..=*count).contains(&self.limit)).then(|| {
            *count += 1;
            Place { address, crowds: self.clone() }
        })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let (mut counts, network) = (self.crowds.counts.borrow_mut(), network(self.address));
        if let Some(count @ 2..) = counts.remove(&network) {
            counts.insert(network, count - 1);
        }
    }
}

/// What counts as one address. An IPv6 subscriber is given a whole /64.
fn network(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}
