//! The built-in rule of each action class. A script can start any action with any details, so a rule trusts nothing.
//!
//! | Class | Origin | Target | Details | Axes |
//! |---|---|---|---|---|
//! | `move` | who moves | the room ahead | `direction`, `portal`, or `departure` and `arrival` for a jump | `effort` |
//! | `arrive` | who has come | the room | `from`, `direction`; cannot be refused | |
//! | `open`, `close`, `lock`, `unlock` | who | the room, or an item | `direction`, `key` | |
//! | `pick` | who | the room, or an item | `direction` | `chance` |
//! | `get`, `drop` | who | the item | | |
//! | `put` | who | the container | `item` | |
//! | `give` | who | the receiver | `item` | |
//! | `pay` | who | the receiver, or the room | `gold`, `silver`, `share` | |
//! | `wear`, `unwear`, `wield`, `unwield` | who | the item | `silent`, `idle`, `slot` | |
//! | `say` | who | the room | `words` | |
//! | `emote` | who | the room | `words`; `pointed` for pmote, `whole` for smote; `others` makes both a pose's lines | |
//! | `broadcast` | who | the room | `channel`, `words` | |
//! | `tell` | who | the listener | `words` | |
//! | `social` | who | someone, or the room | `name` | |
//! | `look` | who | what is looked at | | |
//! | `see` | whom it is about | the viewer | `text`, `markup`, `channel`, `other`, `item`, `second_item` | |
//! | `posture` | who | the same | `position`, `furniture`, `preposition` | |
//! | `follow` | who | the new master, or the same to follow nobody | | |
//! | `sacrifice` | who | the item | | `price` |
//! | `eat`, `drink` | who | the food, or the vessel | | |
//! | `fill`, `pour` | who | the vessel that receives, or the room | `item`, the source | |
//! | `steal` | who | the victim | `item`, or `coins` | `chance` |
//! | `attack` | who starts a fight | the victim | | |
//! | `round` | a fighter, for its turn | its opponent | | |
//! | `swing` | who strikes | the victim | `skill`, for a backstab | `chance` |
//! | `manoeuvre` | who | the victim, the one rescued, or who goes berserk | `skill` | `chance` |
//! | `flee`, `surrender` | who | its opponent | | |
//! | `damage` | anything, or nothing | the victim | `amount`, `weapon`; `harm` or `noun` makes it a full blow | `damage` |
//! | `cast` | the caster | a character or an item; the caster if it needs none | `spell`, `level`, `words`, `spoken`, `item` | `chance`, `potency` |
//! | `resist` | the caster, or nothing | who makes a saving throw | `level`, `harm` | `chance` |
//! | `use` | who | a potion, pill, scroll, wand or staff | `at` | `chance` |
//! | `envenom` | who | the item | | `chance` |
//! | `heal` | anything, or nothing | the patient | `amount` | `healing` |
//! | `die` | the killer, or nothing | who dies | `slain`, so that no experience changes | |
//! | `buy`, `sell`, `repair` | the customer | the shopkeeper | `item`, `haggle` | `price` |
//! | `hire` | the customer | the healer | `remedy` | `price` |
//! | `adopt` | the customer | the pet on sale | `name`, `haggle` | `price` |
//! | `leave` | a player, before an exit is tried | the room | `direction` | |
//! | `idle` | a mob, on its beat | the same | `prey`, when aggression has found some | |

pub mod doors;
pub mod equipment;
mod following;
pub mod handling;
mod looking;
pub mod money;
pub mod movement;
pub mod nourishment;
pub mod portals;
mod posture;
mod sacrifice;
mod speech;
mod theft;
pub mod trade;
mod vitality;

use crate::{Game, Reply};
use runehold_rules::{Action, Rule};
use runehold_world::{ActionClass, Id, World};

pub fn rule(class: ActionClass) -> Rule<Game> {
    match class {
        ActionClass::MOVE => movement::MOVE,
        ActionClass::OPEN | ActionClass::CLOSE | ActionClass::LOCK | ActionClass::UNLOCK => doors::RULE,
        ActionClass::PICK => doors::PICK,
        ActionClass::GET => handling::GET,
        ActionClass::DROP => handling::DROP,
        ActionClass::PUT => handling::PUT,
        ActionClass::GIVE => handling::GIVE,
        ActionClass::PAY => money::PAY,
        ActionClass::WEAR | ActionClass::UNWEAR | ActionClass::WIELD | ActionClass::UNWIELD => equipment::RULE,
        ActionClass::SAY => speech::SAY,
        ActionClass::TELL => speech::TELL,
        ActionClass::EMOTE => speech::EMOTE,
        ActionClass::BROADCAST => crate::society::channels::BROADCAST,
        ActionClass::SOCIAL => speech::SOCIAL,
        ActionClass::LOOK => looking::LOOK,
        ActionClass::SEE => looking::SEE,
        ActionClass::POSTURE => posture::RULE,
        ActionClass::EAT => nourishment::EAT,
        ActionClass::DRINK => nourishment::DRINK,
        ActionClass::FILL | ActionClass::POUR => nourishment::DECANT,
        ActionClass::STEAL => theft::STEAL,
        ActionClass::FOLLOW => following::FOLLOW,
        ActionClass::SACRIFICE => sacrifice::SACRIFICE,
        ActionClass::ATTACK => crate::combat::ATTACK,
        ActionClass::ROUND => crate::combat::ROUND,
        ActionClass::SWING => crate::combat::SWING,
        ActionClass::MANOEUVRE => crate::combat::manoeuvres::RULE,
        ActionClass::FLEE => crate::combat::FLEE,
        ActionClass::SURRENDER => crate::combat::SURRENDER,
        ActionClass::DAMAGE => crate::combat::DAMAGE,
        ActionClass::CAST => crate::magic::casting::CAST,
        ActionClass::RESIST => crate::magic::saves::RESIST,
        ActionClass::USE => crate::magic::implements::USE,
        ActionClass::ENVENOM => crate::magic::alteration::ENVENOM,
        ActionClass::HEAL => vitality::HEAL,
        ActionClass::DIE => crate::combat::DIE,
        ActionClass::IDLE => crate::mobs::IDLE,
        ActionClass::HIRE => crate::mobs::services::HIRE,
        ActionClass::ADOPT => crate::mobs::services::ADOPT,
        ActionClass::BUY => trade::BUY,
        ActionClass::SELL => trade::SELL,
        ActionClass::REPAIR => trade::REPAIR,
        _ => Rule::NOTHING,
    }
}

/// For an action whose parties or details are not what its class needs.
pub const SENSELESS: &str = "That cannot be done.";

/// The character who acts, and the room that it is in.
pub fn actor(world: &World, action: &Action) -> Reply<(Id, Id)> {
    let who = action.origin.filter(|&who| world.character(who).is_some());
    Ok(who.and_then(|who| Some((who, world.location(who)?))).ok_or(SENSELESS)?)
}

/// The item that an action's details name.
fn item_detail(world: &World, action: &Action) -> Reply<Id> {
    Ok(action.detail("item").as_entity().filter(|&item| world.item(item).is_some()).ok_or(SENSELESS)?)
}

pub fn text_detail<'a>(action: &'a Action, name: &str) -> &'a str {
    action.detail(name).as_text().unwrap_or("")
}

/// Refuses with `why` unless `holds`.
pub fn require(holds: bool, why: &str) -> Reply {
    if holds { Ok(()) } else { Err(why.into()) }
}
