//! The roll of everyone who has a character, in the game or not.

use super::World;
use crate::{Account, Id, Rank};

impl World {
    pub fn account(&self, character: Id) -> Option<&Account> {
        self.accounts.get(&character)
    }

    /// In any letter case.
    pub fn account_named(&self, name: &str) -> Option<&Account> {
        self.account(*self.account_names.get(&name.to_lowercase())?)
    }

    pub fn accounts(&self) -> impl Iterator<Item = &Account> {
        self.accounts.values()
    }

    /// A mob has no rank, whoever moves it.
    pub fn rank(&self, character: Id) -> Rank {
        self.account(character).map_or(Rank::PLAYER, |account| account.rank)
    }

    /// Opens an account, or replaces the character's.
    pub fn set_account(&mut self, account: Account) {
        self.pending.accounts.push(account.clone());
        self.enrol(account);
    }

    pub fn close_account(&mut self, character: Id) {
        if let Some(account) = self.accounts.remove(&character) {
            self.account_names.remove(&account.name.to_lowercase());
            self.pending.accounts.retain(|other| other.character != character);
            self.pending.closed_accounts.push(character);
        }
    }

    pub(super) fn enrol(&mut self, account: Account) {
        self.account_names.insert(account.name.to_lowercase(), account.character);
        self.accounts.insert(account.character, account);
    }
}
