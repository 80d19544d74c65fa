//! One happening, told from each side. A template's codes are those of ROM's socials:
//!
//! | Code | Stands for |
//! |---|---|
//! | `$n`, `$N` | the actor, the target |
//! | `$e` `$m` `$s`, `$E` `$M` `$S` | their pronouns: he, him, his |
//! | `$z` | "your" for the actor, and as `$s` for others |
//! | `$p`, `$P` | the item, and a second one |
//! | `$t` | what a player typed |
//! | `$T` | a word of the game's own, in markup |
//!
//! What a code stands for is never expanded again.

use crate::sight::{self, Sight};
use crate::{Game, naming};
use runehold_rules::{Action, Refusal, is_watched, perform, stats};
use runehold_session::Kind;
use runehold_text::{Ink, Text, escape};
use runehold_world::{ActionClass, Id, PlayerFlag, Position, Sex, World};

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    actor: Id,
    target: Option<Id>,
    item: Option<Id>,
    second: Option<Id>,
    typed: &'a str,
    word: &'a str,
    kind: Kind,
    /// The channel that it is spoken on, for chat panes.
    channel: Option<&'a str>,
    /// For a blow: whether it landed.
    landed: Option<bool>,
}

/// Which of the actor, the target and the two items a viewer can make out.
type Seen = [bool; 4];

impl<'a> Scene<'a> {
    pub fn of(actor: Id) -> Self {
        let (target, item, second, typed, word, channel, landed) = Default::default();
        Self { actor, target, item, second, typed, word, kind: Kind::Event, channel, landed }
    }

    pub fn target(self, target: Id) -> Self {
        Self { target: Some(target), ..self }
    }

    pub fn item(self, item: Id) -> Self {
        Self { item: Some(item), ..self }
    }

    pub fn second(self, second: Id) -> Self {
        Self { second: Some(second), ..self }
    }

    pub fn typed(self, typed: &'a str) -> Self {
        Self { typed, ..self }
    }

    pub fn word(self, word: &'a str) -> Self {
        Self { word, ..self }
    }

    pub fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn channel(self, channel: &'a str) -> Self {
        Self { channel: Some(channel), ..self }
    }

    pub(crate) fn blow(self, landed: bool) -> Self {
        Self { landed: Some(landed), ..self }
    }

    /// Those who ask for brief combat read only the blows that they land or take.
    fn is_spared(&self, world: &World, viewer: Id) -> bool {
        self.landed.is_some_and(|landed| !landed || (viewer != self.actor && Some(viewer) != self.target))
            && stats::player_is(world, viewer, PlayerFlag::BRIEF_COMBAT)
    }

    fn send(&self, game: &mut Game, viewers: &[Id], kind: Kind, text: Text, sees_actor: bool) {
        if let Some(channel) = self.channel {
            crate::clients::chat(game, viewers, channel, sees_actor.then_some(self.actor), &text);
        }
        game.send_all(viewers, kind, text);
    }

    /// Tells the actor one thing, and everyone else in the room but the target another.
    pub fn tell(&self, game: &mut Game, actor: &str, others: &str) {
        self.tell_actor(game, actor);
        self.tell_others(game, others);
    }

    pub fn tell_actor(&self, game: &mut Game, template: &str) {
        self.tell_one(game, self.actor, template);
    }

    /// Wherever the target is, if it is awake.
    pub fn tell_target(&self, game: &mut Game, template: &str) {
        let is_told = |&target: &Id| target != self.actor && may_hear(game, target) && is_awake(&game.world, target);
        if let Some(target) = self.target.filter(is_told) {
            self.deliver(game, &[target], sees_dark(&game.world, target), template);
        }
    }

    pub fn tell_one(&self, game: &mut Game, viewer: Id, template: &str) {
        if game.session_of(viewer).is_some() && !template.is_empty() && !self.is_spared(&game.world, viewer) {
            let text = self.render(&game.world, viewer, template);
            let kind = if viewer == self.actor && self.kind == Kind::Event { Kind::Reply } else { self.kind };
            let sees_actor = self.channel.is_some() && Sight::of(&game.world, viewer).sees(self.actor);
            self.send(game, &[viewer], kind, text, sees_actor);
        }
    }

    pub fn tell_others(&self, game: &mut Game, template: &str) {
        let world = &game.world;
        let Some(room) = world.room_of(self.actor) else { return };
        let is_audience =
            |&id: &Id| may_hear(game, id) && id != self.actor && Some(id) != self.target && is_awake(world, id);
        let audience: Vec<Id> = world.contents(room).iter().copied().filter(is_audience).collect();
        if !audience.is_empty() {
            self.deliver(game, &audience, sight::is_dark(world, room), template);
        }
    }

    /// Those who make out the same things share one message. For a viewer whom a hook watches, seeing is an action.
    pub(crate) fn deliver(&self, game: &mut Game, audience: &[Id], dark: bool, template: &str) {
        if template.is_empty() {
            return;
        }
        let is_hooked = game.scripts.concern(ActionClass::SEE);
        let seeing = |viewer| Action::new(ActionClass::SEE, self.actor, viewer);
        let (mut groups, mut watched) = (Vec::<(Seen, Vec<Id>)>::new(), Vec::new());
        for &viewer in audience.iter().filter(|&&viewer| !self.is_spared(&game.world, viewer)) {
            let seen = self.seen(Sight::under(&game.world, viewer, dark));
            match groups.iter_mut().find(|(other, _)| *other == seen) {
                _ if (is_hooked || crate::mobs::listens(game, viewer)) && is_watched(game, &seeing(viewer)) => {
                    watched.push((viewer, seen[0], self.write(&game.world, seen, false, template)))
                }
                Some((_, viewers)) => viewers.push(viewer),
                None => groups.push((seen, vec![viewer])),
            }
        }
        for (seen, viewers) in groups {
            self.send(game, &viewers, self.kind, self.write(&game.world, seen, false, template), seen[0]);
        }
        for (viewer, sees_actor, text) in watched {
            let action = seeing(viewer).with("text", text.as_str().to_owned()).with("markup", markup(&text));
            let action = action.with("other", self.target).with("item", self.item).with("second_item", self.second);
            let talker = self.channel.and(sees_actor.then_some(self.actor));
            let action = action.with("spoken_on", self.channel.map(str::to_owned)).with("talker", talker);
            if perform(game, &action.with("channel", self.kind == Kind::Channel)).is_err() {
                self.send(game, &[viewer], self.kind, text, sees_actor);
            }
        }
    }

    pub fn render(&self, world: &World, viewer: Id, template: &str) -> Text {
        self.write(world, self.seen(Sight::of(world, viewer)), viewer == self.actor, template)
    }

    /// What the actor reads, as the reason for a refusal.
    pub(crate) fn refusal(&self, world: &World, template: &str) -> Refusal {
        markup(&self.render(world, self.actor, template)).into()
    }

    fn seen(&self, sight: Sight) -> Seen {
        [Some(self.actor), self.target, self.item, self.second].map(|id| id.is_some_and(|id| sight.sees(id)))
    }

    fn write(&self, world: &World, seen: Seen, for_actor: bool, template: &str) -> Text {
        let name =
            |id: Option<Id>, seen: bool, unseen| id.filter(|_| seen).map_or(unseen, |id| naming::name(world, id));
        let pronoun = |id: Option<Id>, case: usize| {
            let cases = match id.map_or(Sex::Neutral, |id| stats::sex(world, id)) {
                Sex::Male => ["he", "him", "his"],
                Sex::Female => ["she", "her", "her"],
                Sex::Neutral | Sex::Either => ["it", "it", "its"],
            };
            cases[case]
        };
        let (mut text, actor) = (Text::with_capacity(template.len() + self.typed.len() + 48), Some(self.actor));
        text.push_template(template, '$', |code, text| {
            let markup = match code {
                'n' => name(actor, seen[0], "someone"),
                'N' => name(self.target, seen[1], "someone"),
                'p' => name(self.item, seen[2], "something"),
                'P' => name(self.second, seen[3], "something"),
                'z' if for_actor => "your",
                'e' => pronoun(actor, 0),
                'm' => pronoun(actor, 1),
                's' | 'z' => pronoun(actor, 2),
                'E' => pronoun(self.target, 0),
                'M' => pronoun(self.target, 1),
                'S' => pronoun(self.target, 2),
                'T' => self.word,
                't' => {
                    text.push_typed(self.typed);
                    return true;
                }
                _ => return false,
            };
            text.push_markup(markup);
            true
        });
        text.capitalise_at(0);
        text
    }
}

/// Whether anyone or anything would read a message for this viewer.
fn may_hear(game: &Game, id: Id) -> bool {
    game.seats.contains_key(&id) || game.scripts.concern(ActionClass::SEE) || crate::mobs::listens(game, id)
}

fn sees_dark(world: &World, viewer: Id) -> bool {
    world.location(viewer).is_some_and(|room| sight::is_dark(world, room))
}

pub(crate) fn is_awake(world: &World, id: Id) -> bool {
    world.vitals(id).is_some_and(|vitals| vitals.position > Position::Sleeping)
}

/// Markup that reads back as `text`.
pub(crate) fn markup(text: &Text) -> String {
    let span = |(ink, run): (Ink, &str)| match ink {
        Ink::Plain => escape(run),
        Ink::Indexed(index) => format!("{{[{index}]{}{{x", escape(run)),
        Ink::Rgb(red, green, blue) => format!("{{[#{red:02x}{green:02x}{blue:02x}]{}{{x", escape(run)),
        Ink::Role(code) => format!("{{{}{}{{x", char::from(code), escape(run)),
    };
    text.spans().map(span).collect()
}
