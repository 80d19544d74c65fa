//! Changes that are not yet durable. Batches are merged, so however long the disk stays full, the backlog is no
//! larger than the world.

use runehold_world::{Account, Changes, Clock, Id, Record, Templates};
use std::collections::BTreeMap;

/// `None` in a map is a row to remove.
#[derive(Default)]
pub struct Backlog {
    /// `None` while there is nothing to write.
    pub clock: Option<Clock>,
    pub records: BTreeMap<Id, Option<Record>>,
    pub accounts: BTreeMap<Id, Option<Account>>,
    pub imported: Vec<String>,
    pub templates: Templates,
}

impl Backlog {
    /// No id above `stored` has a row, so what is made and removed since then leaves no trace.
    pub fn add(&mut self, changes: Changes, stored: Id) {
        let Changes { clock, records, removed, accounts, closed_accounts } = changes;
        self.clock = Some(clock);
        for mut record in records {
            let entry = self.records.entry(record.id).or_default();
            record.substance = record.substance.or_else(|| entry.take()?.substance);
            *entry = Some(record);
        }
        for id in removed {
            if id > stored {
                self.records.remove(&id)
            } else {
                self.records.insert(id, None)
            };
        }
        self.accounts.extend(accounts.into_iter().map(|account| (account.character, Some(account))));
        self.accounts.extend(closed_accounts.into_iter().map(|character| (character, None)));
    }
}
