//! The `#PLAYER` section. ROM saves totals beside bases and works the totals out again at login, so only the
//! bases are kept.

use super::items::{self, Belonging};
use super::sections::{Field, Section};
use super::{Creature, Import, affects, colours};
use crate::rom::tables::{self, AFFECTS, CLASSES, COMM_FLAGS, PLAYER_FLAGS};
use runehold_world::*;

pub(super) const ATTRIBUTES: [Stat; 5] = [Stat::STR, Stat::INT, Stat::WIS, Stat::DEX, Stat::CON];
pub(super) const POOLS: [Stat; 3] = [Stat::MAX_HP, Stat::MAX_MANA, Stat::MAX_MOVES];
const NEEDS: [&str; 4] = ["drunk", "full", "thirst", "hunger"];

/// The bits of `Wizn`, from the lowest up.
const WIZNET: &str = "on ticks logins sites links deaths resets mobdeaths flags penalties saccing levels secure \
    switches snoops restore load newbies prefix spam";

/// States that pass by themselves, and would never end if they were taken for a character's nature.
const PASSING: [Affect; 3] = [Affect::HIDE, Affect::CHARM, Affect::SLEEP];

/// What a character has now, and the saved maximum of each pool.
pub(super) fn vitals(section: &mut Section) -> (Vitals, Option<[i32; 3]>) {
    let saved = section.numbers("HMV");
    let [hp, _, mana, _, moves, _] = saved.unwrap_or([20, 20, 100, 100, 100, 100]);
    let position = section.wide("Pos").and_then(tables::position);
    let position = position.filter(|position| !matches!(position, Position::Dead | Position::Fighting));
    let [gold, silver] = ["Gold", "Silv"].map(|coin| section.wide(coin).unwrap_or(0).max(0));
    let vitals = Vitals { hp, mana, moves, position: position.unwrap_or_default(), gold, silver, ..Vitals::default() };
    (vitals, saved.map(|[_, hp, _, mana, _, moves]| [hp, mana, moves]))
}

pub(super) fn sex(number: i32) -> Option<Sex> {
    tables::sex(number.into()).filter(|&sex| sex != Sex::Either)
}

impl Import<'_> {
    pub(super) fn sheet(
        &mut self,
        name: String,
        mut section: Section,
        other_sections: Vec<Field>,
        items: &[Belonging],
    ) -> (Creature, Rank) {
        let version = section.number("Vers").unwrap_or(0);
        let effects = self.affects(&mut section);
        let lent: Vec<_> = affects::all_modifiers(&effects).chain(items::worn_modifiers(items)).collect();
        let mut player = Player { name, ..self.person(&mut section) };
        self.preferences(&mut player, &mut section);
        let rank = self.standing(&mut player, &mut section, version);
        player.last_rank = rank;
        let skills = self.learning(&mut player, &mut section, version);

        let of_race = self.rules.race.get(&player.race).map(|race| &race.traits.affects);
        let is_explained =
            |affect| of_race.is_some_and(|all| all.has(affect)) || lent.contains(&Modifier::Flag(affect));
        let saved = AFFECTS.flags(section.wide("AfBy").unwrap_or(0));
        player.traits.affects = saved.iter().filter(|&it| !is_explained(it) && !PASSING.contains(&it)).collect();

        let (mut vitals, totals) = vitals(&mut section);
        if version < 4 {
            vitals.gold /= 100;
        }
        let mut stats = self.pools(&mut section, totals, &lent);
        stats.extend(ATTRIBUTES.into_iter().zip(section.numbers("Attr").unwrap_or([13; 5])));
        let now = section.number("Sex").map(|now| affects::base(self.rules, Stat::SEX, now, &lent));
        let born = section.number("TSex").and_then(sex).or(now.and_then(sex));

        section.take_all(&["ACs", "AC", "AMod", "Hit", "Dam", "Save"]);
        self.keep(section.into_rest(), &mut player.extra);
        self.keep(other_sections, &mut player.extra);
        let mut character = Character::new(Nature::Player(Box::new(player)), born.unwrap_or_default());
        (character.stats, character.skills, character.vitals) = (stats, skills, vitals);
        (Creature { character, effects: self.as_effects(effects) }, rank)
    }

    fn person(&mut self, section: &mut Section) -> Player {
        let rules = self.rules;
        let [race, clan] = ["Race", "Clan"].map(|key| section.take(key).filter(|field| !field.text(0).is_empty()));
        // A class that another server added has the next number, as one that a ruleset adds has the next place.
        let field = section.take("Cla");
        let offset = field.as_ref().map_or(0, |field| field.offset);
        let class =
            match field.as_ref().map_or(Ok(0), |field| field.numbers().first().copied().ok_or_else(|| field.text(0))) {
                Ok(number) => {
                    let class = usize::try_from(number).ok().and_then(|index| rules.class.get_index(index));
                    class.map_or_else(|| CLASSES.name(number), |(&class, _)| class)
                }
                Err(name) => crate::rom::tables::lookup_or_keep(name, rules.class.keys().copied()),
            };

        let mut needs = rules.newcomer.needs.clone();
        for field in section.take_all(&["Cnd", "Cond"]) {
            needs.extend(
                NEEDS
                    .into_iter()
                    .enumerate()
                    .take(field.numbers().len())
                    .map(|(index, need)| (Need::new(need), field.narrow(index))),
            );
        }
        needs.retain(|_, left| *left >= 0);
        let title = section.text("Titl").unwrap_or_default();
        let is_spaced = !title.is_empty() && !title.starts_with(['.', ',', '!', '?']);
        let [alignment, points, practices, trains, wimpy] =
            ["Alig", "Pnts", "Prac", "Trai", "Wimp"].map(|key| section.number(key).unwrap_or(0));
        let seconds_played = section.wide("Plyd").unwrap_or(0).clamp(0, u32::MAX.into());
        Player {
            title: if is_spaced { format!(" {title}") } else { title.to_owned() },
            description: section.text("Desc").unwrap_or_default().to_owned(),
            race: race.map_or(Race::HUMAN, |field| self.named(field.offset, field.text(0), &rules.race)),
            class: Some(self.kept(offset, class, &rules.class)),
            clan: clan.map(|field| self.named(field.offset, field.text(0), &rules.clan)),
            experience: section.wide("Exp").unwrap_or(0),
            played: Span::seconds(seconds_played.unsigned_abs()),
            last_seen: section.wide("LogO"),
            alignment,
            points,
            practices,
            trains,
            wimpy,
            needs,
            ..Player::default()
        }
    }

    fn preferences(&self, player: &mut Player, section: &mut Section) {
        let newcomer = &self.rules.newcomer;
        let usual = || vec![PlayerFlag::PROMPT, PlayerFlag::COMBINE].into();
        player.flags = PLAYER_FLAGS.flags(section.wide("Act").unwrap_or(0));
        player.flags.extend(section.wide("Comm").map_or_else(usual, |bits| COMM_FLAGS.flags(bits)).iter());
        let wiznet = section.wide("Wizn").unwrap_or(0);
        let topics = WIZNET.split(' ').enumerate().filter(|(bit, _)| wiznet >> bit & 1 == 1);
        player.flags.extend(topics.map(|(_, topic)| PlayerFlag::new(&format!("wiznet_{topic}"))));

        player.prompt = section.text("Prom").unwrap_or(&newcomer.prompt).to_owned();
        let lines = section.number("Scro").and_then(|lines| u16::try_from(lines).ok());
        player.page_lines = lines.unwrap_or(newcomer.page_lines);
        for alias in section.take_all(&["Alias", "Alia"]) {
            player.aliases.entry(alias.text(0).to_owned()).or_insert_with(|| alias.text(1).to_owned());
        }
        player.colours = colours::chosen(section);
    }

    /// Sets the level and what goes with being staff, and gives the rank. Trust, where it is set, is what ROM obeys.
    fn standing(&self, player: &mut Player, section: &mut Section, version: i32) -> Rank {
        let [level, trust] = ["Levl", "Tru"].map(|key| match section.number(key).unwrap_or(0) {
            // Before version 3 there were forty levels.
            36 if version < 3 && key == "Tru" => 51,
            old @ 37..=40 if version < 3 => [53, 56, 58, 60][old as usize - 37],
            level => level,
        });
        player.level = level;
        if trust != 0 {
            player.extra.insert("Tru".into(), trust.to_string());
        }
        let lowest_staff = self.rules.rank.keys().copied().find(|&rank| rank != Rank::PLAYER);
        [player.invisible_below, player.incognito_below] = ["Invi", "Inco"].map(|key| {
            let level = section.number(key).filter(|&level| level > 1)?;
            tables::rank_at_level(self.rules, level).or(lowest_staff)
        });
        [player.arrival, player.departure] = ["Bin", "Bout"].map(|key| section.text(key).unwrap_or_default().into());
        tables::rank_at_level(self.rules, if trust == 0 { level } else { trust }).unwrap_or(Rank::PLAYER)
    }

    /// Sets the groups, and gives the skills: those saved, and at 1 any others that a group or the race brings.
    fn learning(&mut self, player: &mut Player, section: &mut Section, version: i32) -> Map<Skill, SkillRecord> {
        let rules = self.rules;
        let mut values = Map::default();
        // ROM's table starts with a placeholder, which is saved for anyone who was given every skill.
        let is_learnt = |field: &Field| field.number(0) > 0 && field.text(0) != "reserved";
        for field in section.take_all(&["Sk"]).into_iter().filter(is_learnt) {
            values.insert(self.named(field.offset, field.text(0), &rules.skill), field.narrow(0));
        }
        let saved = section.take_all(&["Gr"]).into_iter();
        let mut groups: Vec<_> = saved.map(|field| self.named(field.offset, field.text(0), &rules.group)).collect();
        // Before version 2 there were no groups.
        if let Some((class, rule)) = player.class.filter(|_| version < 2).and_then(|it| rules.class.get_key_value(&it))
        {
            let bought = rule.default_groups.iter().filter(|group| !groups.contains(group));
            let costs = bought.filter_map(|group| rules.group.get(group)?.cost.get(class));
            player.points = costs.fold(player.points, |points, &cost| points.saturating_add(cost));
            groups.extend(rules.newcomer.groups.iter().chain(&rule.basic_groups).chain(&rule.default_groups));
            values.extend(&rules.newcomer.skills);
        }

        let playable = rules.race.get(&player.race).and_then(|race| race.playable.as_ref());
        let mut granted = playable.map_or_else(Vec::new, |race| race.skills.clone());
        groups.reverse();
        while let Some(group) = groups.pop() {
            if let Some(rule) = rules.group.get(&group).filter(|_| !player.groups.has(group)) {
                granted.extend(&rule.skills);
                groups.extend(&rule.groups);
            }
            player.groups.set(group, true);
        }
        for skill in granted {
            values.entry(skill).or_insert(1);
        }
        values.into_iter().map(|(skill, value)| (skill, SkillRecord { value, ..SkillRecord::default() })).collect()
    }

    /// ROM trusts the saved bases only once a level has been gained with them; until then it goes by the totals.
    fn pools(&self, section: &mut Section, totals: Option<[i32; 3]>, lent: &[Modifier]) -> Map<Stat, i32> {
        let is_trusted = section.number("LLev").is_some_and(|hours| hours != 0) || totals.is_none();
        let saved = section.numbers::<3>("HMVP").filter(|bases| is_trusted && !bases.contains(&0));
        let worked_out = totals
            .map(|totals| std::array::from_fn(|index| affects::base(self.rules, POOLS[index], totals[index], lent)));
        POOLS.into_iter().zip(saved.or(worked_out).into_iter().flatten()).collect()
    }
}
