//! The questions about a new character, and making one from the answers.

use super::schooling;
use crate::{Form, Game, Question, entering, spawning};
use runehold_session::SessionId;
use runehold_world::*;
use std::{net::Ipv4Addr, rc::Rc, sync::Arc};

#[derive(Default)]
pub struct Draft {
    pub name: String,
    pub password: Option<Password>,
    /// By topic.
    pub answers: Map<String, String>,
}

/// A topic and its question: the built-in ones, then the ruleset's. One with nothing to choose from is left out.
pub fn question(ruleset: &Ruleset, index: usize) -> Option<(String, Question)> {
    let races = ruleset.race.iter().filter(|(_, race)| race.playable.is_some()).map(|(race, _)| race.to_string());
    let built_in: [(&str, Vec<String>); 4] = [
        ("race", races.collect()),
        ("sex", [Sex::Male, Sex::Female, Sex::Neutral].map(|sex| sex.word().to_owned()).into()),
        ("class", ruleset.class.keys().map(Class::to_string).collect()),
        ("alignment", ruleset.newcomer.alignments.keys().cloned().collect()),
    ];
    let built_in = built_in.into_iter().filter(|(_, choices)| !choices.is_empty());
    let built_in = built_in.map(|(topic, choices)| {
        (topic.to_owned(), Question::new(format!("What is your {topic}?"), Form::Menu(choices)))
    });
    let added = ruleset.login_step.iter().map(|(topic, step)| {
        let form = if step.choices.is_empty() { Form::Line } else { Form::Menu(step.choices.clone()) };
        (topic.clone(), Question::new(&step.question, form))
    });
    built_in.chain(added).nth(index)
}

pub fn create(game: &mut Game, session: SessionId, draft: Draft) {
    let ruleset = Arc::clone(game.world.ruleset());
    let answer = |topic: &str| draft.answers.get(topic).map_or("", String::as_str);
    let player = Player {
        race: Race::find(answer("race")).unwrap_or(Race::HUMAN),
        class: Class::find(answer("class")),
        alignment: ruleset.newcomer.alignments.get(answer("alignment")).copied().unwrap_or(0),
        ..novice(&ruleset, &draft.name)
    };
    let (sex, room) =
        (Sex::from_word(answer("sex")).unwrap_or_default(), game.world.place_or_first(ruleset.places.start));
    let who = embody(&mut game.world, player, sex, draft.password.clone().unwrap_or(Password::Unset), room);
    schooling::outfit(game, who, true);
    entering::enter(game, session, who, false);
    if ruleset.group.values().any(|group| group.cost.values().any(|&cost| cost > 0)) {
        game.reply(
            who,
            "You know what most of your class know. To choose for yourself, type 'customise' first of all.",
        );
    }
    for (topic, answer) in draft.answers.iter().filter(|(topic, _)| ruleset.login_step.contains_key(*topic)) {
        if let Some(state) = game.world.state_mut(who) {
            state.set(Key::Text(topic.clone().into()), answer.clone());
        }
        Rc::clone(&game.scripts).finish_login_step(game, topic, who, answer);
    }
}

fn novice(ruleset: &Ruleset, name: &str) -> Player {
    let newcomer = &ruleset.newcomer;
    Player {
        name: name.to_owned(),
        title: newcomer.title.clone(),
        level: 1,
        practices: newcomer.practices,
        trains: newcomer.trains,
        needs: newcomer.needs.clone(),
        flags: newcomer.flags.clone(),
        page_lines: newcomer.page_lines,
        ..Player::default()
    }
}

/// Gives a player the stats and skills of their race and class, and an account.
fn embody(world: &mut World, player: Player, sex: Sex, password: Password, room: Id) -> Id {
    let ruleset = Arc::clone(world.ruleset());
    let race = ruleset.race.get(&player.race).and_then(|race| race.playable.clone()).unwrap_or_default();
    let class = player.class.and_then(|class| ruleset.class.get(&class)).cloned().unwrap_or_default();
    let (name, lessons) = (player.name.clone(), schooling::default_lessons(&ruleset, &player));
    let mut character = Character::new(Nature::Player(Box::new(player)), sex);
    character.stats = race.stats;
    character.stats.entry(class.prime_stat).and_modify(|prime| *prime += ruleset.newcomer.prime_bonus);
    character.vitals.silver = ruleset.newcomer.silver;
    let who = world.create(character, room);
    schooling::educate(world, who, &lessons, class.weapon.and_then(|vnum| schooling::weapon_skill(world, vnum)));
    spawning::refill(world, who);
    world.set_account(Account { character: who, name, password, rank: Rank::PLAYER });
    who
}

/// A player for a test: made without questions, password or kit.
#[derive(Clone, Debug, Default)]
pub struct Conjured {
    pub name: String,
    pub room: Option<Vnum>,
    pub level: i32,
    /// A human of the hardiest class, unless given.
    pub race: Option<Race>,
    pub class: Option<Class>,
}

impl Game {
    /// Makes a player with the points usual for the level, and seats them in a session, opening it if need be.
    pub fn conjure_player(&mut self, session: SessionId, conjured: Conjured) -> Result<Id, String> {
        let (world, Conjured { name, room, level, race, class }) = (&mut self.world, conjured);
        let ruleset = Arc::clone(world.ruleset());
        if name.is_empty() || world.account_named(&name).is_some() {
            return Err(format!("a player needs a name of their own, and '{name}' is not one"));
        }
        let room = match room {
            Some(vnum) => world.find_room(vnum).ok_or_else(|| format!("no room has the vnum {vnum}"))?,
            None => world.place_or_first(ruleset.places.start),
        };
        let race = race.unwrap_or(Race::HUMAN);
        let class =
            class.or_else(|| ruleset.class.iter().max_by_key(|(_, class)| class.hp_gain).map(|(&name, _)| name));
        ruleset.race.get(&race).ok_or_else(|| format!("no race is named '{race}'"))?;
        let rule = class
            .map(|class| ruleset.class.get(&class).ok_or_else(|| format!("no class is named '{class}'")))
            .transpose()?;

        let player = Player { race, class, level: level.max(1), page_lines: 0, ..novice(&ruleset, &name) };
        let who = embody(world, player, Sex::Neutral, Password::Unset, room);
        let hp = rule.map_or(10, |class| (class.hp_gain[0] + class.hp_gain[1]) / 2);
        for (stat, gain) in [(Stat::MAX_HP, hp), (Stat::MAX_MANA, 5), (Stat::MAX_MOVES, 6)] {
            let base =
                runehold_rules::stats::base(world, who, stat).saturating_add(gain.saturating_mul(level.max(1) - 1));
            if let Some(character) = world.character_mut(who) {
                character.stats.insert(stat, base);
            }
        }
        spawning::refill(world, who);
        self.open_session(session, Ipv4Addr::LOCALHOST.into());
        entering::enter(self, session, who, true);
        Ok(who)
    }
}
