//! A player's prompt, with ROM's `%` codes.

use crate::sight::Sight;
use crate::{naming, view};
use runehold_rules::stats;
use runehold_text::Text;
use runehold_world::{Id, Player, PlayerFlag, Stat, World};

pub fn render(world: &World, who: Id) -> Text {
    let mut text = Text::new();
    let Some((player, vitals)) = world.player(who).zip(world.vitals(who)) else { return text };
    if let Some(other) = crate::combat::opponent(world, who).filter(|&other| Sight::of(world, who).sees(other)) {
        text = crate::Scene::of(who).target(other).render(world, who, crate::combat::health(world, other));
        text.end_line();
    }
    if player.flags.has(PlayerFlag::AFK) {
        text.push("<AFK> ");
        return text;
    }
    if !player.flags.has(PlayerFlag::PROMPT) {
        return text;
    }
    let template = if player.prompt.is_empty() { &world.ruleset().newcomer.prompt } else { &player.prompt };
    let most = |stat| i64::from(stats::stat(world, who, stat));
    text.push_template(template, '%', |code, text| {
        let number = match code {
            'h' => vitals.hp.into(),
            'H' => most(Stat::MAX_HP),
            'm' => vitals.mana.into(),
            'M' => most(Stat::MAX_MANA),
            'v' => vitals.moves.into(),
            'V' => most(Stat::MAX_MOVES),
            'x' => player.experience,
            'X' => experience_needed(world, player),
            'g' => vitals.gold,
            's' => vitals.silver,
            _ => return words(world, who, player, code).map(|markup| text.push_markup(&markup)).is_some(),
        };
        text.push(itoa::Buffer::new().format(number));
        true
    });
    text
}

fn words(world: &World, who: Id, player: &Player, code: char) -> Option<String> {
    let (room, is_staff) = (world.location(who)?, stats::is_staff(world, who));
    Some(match code {
        'a' if player.level > 9 => player.alignment.to_string(),
        'a' => alignment_word(player.alignment).into(),
        'r' if matches!(Sight::of(world, who), Sight { is_blind: false, in_dark: false, .. }) => {
            naming::name(world, room).into()
        }
        'r' => "darkness".into(),
        'e' => {
            let letter = |(direction, _)| Some(world.ruleset().direction.get(&direction)?.letter.to_uppercase());
            let letters: String = view::open_exits(world, who).filter_map(letter).collect();
            if letters.is_empty() { "none".into() } else { letters }
        }
        'c' => "\n".into(),
        'R' if is_staff => room.to_string(),
        'z' if is_staff => naming::name(world, world.area_of(room)?).into(),
        'R' | 'z' | 'o' | 'O' => String::new(),
        _ => return None,
    })
}

pub fn alignment_word(alignment: i32) -> &'static str {
    match alignment {
        350.. => "good",
        ..=-350 => "evil",
        _ => "neutral",
    }
}

/// What each level takes. It is 1,000 up to 40 creation points, and doubles for each 40 beyond.
pub fn experience_per_level(world: &World, player: &Player) -> i64 {
    let extra = i64::from(player.points - 40).clamp(0, 800);
    let doubled = 1000 << (extra / 40);
    let race = world.ruleset().race.get(&player.race).and_then(|race| race.playable.as_ref());
    let percent = race.zip(player.class).and_then(|(race, class)| race.experience.get(&class).copied());
    (doubled + doubled * (extra % 40) / 40) * i64::from(percent.unwrap_or(100)) / 100
}

/// To reach the next level.
pub fn experience_needed(world: &World, player: &Player) -> i64 {
    ((i64::from(player.level) + 1) * experience_per_level(world, player) - player.experience).max(0)
}
