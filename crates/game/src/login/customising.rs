//! Choosing a new character's skills, spells and weapon. It is a command and not a step of creation, so those who are
//! content with the default are asked nothing. Nothing changes until `done`.

use super::schooling;
use crate::actions::require;
use crate::living::learning::{self, Lesson};
use crate::words::{begins, first_word, series};
use crate::{Answer, Form, GONE, Game, Question, Reply, find, prompt};
use runehold_rules::placing;
use runehold_world::*;

const HELP: &str = "Choose what your character knows. If you add nothing, you keep the default of your class.
  list            what you can add, and what each costs in creation points
  add <name>      take a group or a skill
  drop <name>     give one back
  info <group>    what a group holds
  learned         what you have taken
  weapon [name]   the weapon that you start with
  premise         what creation points do
  done, cancel    finish, or leave everything as it was";

const PREMISE: &str = "Each group and skill costs creation points, and so do some races. The more points you spend, the \
    more experience every level takes: it doubles with each 20 points above 40. Spells come only in groups. What you \
    leave out now you can still gain later, for training sessions.";

struct Choices {
    who: Id,
    lessons: Vec<Lesson>,
    weapon: Option<Skill>,
}

/// Whether a player is still just as creation left them, as far as skills go.
pub fn is_open_to(world: &World, who: Id) -> bool {
    let newcomer = &world.ruleset().newcomer;
    world.player(who).is_some_and(|player| {
        (player.level, player.practices, player.trains) == (1, newcomer.practices, newcomer.trains)
            && player.experience <= prompt::experience_per_level(world, player)
    })
}

fn require_open(world: &World, who: Id) -> Reply {
    require(is_open_to(world, who), "That is only for those who have not yet gained experience, practised or trained.")
}

pub fn begin(game: &mut Game, who: Id) -> Reply {
    require_open(&game.world, who)?;
    game.reply(who, HELP);
    Choices { who, lessons: Vec::new(), weapon: None }.ask(game);
    Ok(())
}

impl Choices {
    fn ask(mut self, game: &mut Game) {
        let Some((session, player)) = game.session_of(self.who).zip(game.world.player(self.who)) else { return };
        let points = schooling::points(&game.world, self.who, &self.lessons);
        let each = prompt::experience_at(&game.world, player, points);
        let prompt = format!("[{points} points, {each} experience a level] Add, drop, list, help or done?");
        game.ask(session, Question::new(prompt, Form::Line), move |game, answer| {
            let Answer::Text(line) = answer else { return };
            match self.hear(game, &line) {
                Ok(true) => return,
                Ok(false) => {}
                Err(refusal) => game.refuse(self.who, &refusal),
            }
            self.ask(game);
        });
    }

    /// Returns whether that was the last word.
    fn hear(&mut self, game: &mut Game, line: &str) -> Reply<bool> {
        let ((typed, rest), world, who) = (first_word(line), &game.world, self.who);
        let verbs = ["add", "list", "learned", "drop", "info", "weapon", "premise", "done", "cancel", "back"];
        let answer = match verbs.into_iter().find(|verb| begins(verb, typed)).unwrap_or("help") {
            "add" => self.add(world, rest)?,
            "drop" => {
                let lesson = learning::named(self.lessons.iter().copied(), rest).ok_or("You have not added that.")?;
                self.lessons.retain(|&other| other != lesson);
                format!("You give back {}.", lesson.name())
            }
            "info" => learning::describe_group(world.ruleset(), rest).ok_or("No group has that name.")?,
            "weapon" => self.choose_weapon(world, rest)?,
            "premise" => PREMISE.into(),
            verb @ ("list" | "learned") => {
                let known = self.known(world, &self.lessons);
                let is_listed =
                    |lesson: &Lesson| if verb == "list" { !known.has(*lesson) } else { self.lessons.contains(lesson) };
                let table = learning::price_list(world, who, learning::all(world.ruleset()).filter(is_listed));
                game.reply_table(who, table, "There is nothing to list.");
                return Ok(false);
            }
            "done" => return self.finish(game).map(|()| true),
            "cancel" | "back" => {
                game.reply(who, "Nothing has changed.");
                return Ok(true);
            }
            _ => HELP.into(),
        };
        game.reply(who, &answer);
        Ok(false)
    }

    fn known(&self, world: &World, lessons: &[Lesson]) -> Flags<Lesson> {
        let birthright = world.player(self.who).map(|player| schooling::birthright(world.ruleset(), player));
        learning::unfold(world.ruleset(), birthright.into_iter().flatten().chain(lessons.iter().copied()))
    }

    fn taken(&self, world: &World) -> Vec<Lesson> {
        let default = world.player(self.who).filter(|_| self.lessons.is_empty());
        default.map_or_else(|| self.lessons.clone(), |player| schooling::default_lessons(world.ruleset(), player))
    }

    /// What the new lesson holds is no longer paid for by itself.
    fn add(&mut self, world: &World, typed: &str) -> Reply<String> {
        let lesson =
            learning::named(learning::all(world.ruleset()), typed).ok_or("No group or skill has that name.")?;
        require(!self.known(world, &self.lessons).has(lesson), "You have that already.")?;
        lesson.cost(world, self.who).ok_or("That is not on your list.")?;
        let covered = learning::unfold(world.ruleset(), [lesson]);
        let lessons: Vec<Lesson> =
            self.lessons.iter().copied().filter(|&old| !covered.has(old)).chain([lesson]).collect();
        let most = world.ruleset().training.points[1];
        require(schooling::spent(world, self.who, &lessons) <= most, &format!("You may spend {most} points at most."))?;
        self.lessons = lessons;
        Ok(format!("You take {}.", lesson.name()))
    }

    /// The skills of the weapons that these choices allow, that of the class first.
    fn weapons(&self, world: &World) -> Flags<Skill> {
        let known = self.known(world, &self.taken(world));
        let all = schooling::weapons(world, self.who).into_iter().map(|(_, skill)| skill);
        all.filter(|&skill| known.has(Lesson::Skill(skill))).collect()
    }

    fn choose_weapon(&mut self, world: &World, typed: &str) -> Reply<String> {
        let weapons = self.weapons(world);
        let names: Vec<&str> = weapons.iter().map(Skill::as_str).collect();
        let chosen = weapons.iter().find(|skill| begins(skill.as_str(), typed));
        let skill = chosen.ok_or_else(|| format!("The weapons that you could start with: {}.", series(&names)))?;
        self.weapon = Some(skill);
        Ok(format!("You will start with the {skill}."))
    }

    fn finish(&self, game: &mut Game) -> Reply {
        let (world, who) = (&game.world, self.who);
        require_open(world, who)?;
        let (lessons, least) = (self.taken(world), world.ruleset().training.points[0]);
        let is_enough = self.lessons.is_empty() || schooling::spent(world, who, &lessons) >= least;
        require(is_enough, &format!("Spend at least {least} points on groups and skills, as the default does."))?;
        let weapons = self.weapons(world);
        let weapon = self.weapon.filter(|&skill| weapons.has(skill)).or_else(|| weapons.iter().next());
        // The shield goes back with the weapon, as the new one may need both hands.
        let issued = schooling::weapons(world, who);
        let is_issued = |item: &Item| {
            issued.iter().any(|(vnum, _)| *vnum == item.vnum)
                || (item.wear.has(WearFlag::SHIELD) && world.ruleset().newcomer.kit.contains(&item.vnum))
        };
        let is_returned = |&id: &Id| world.item(id).is_some_and(|item| item.cost == 0 && is_issued(item));
        let returned: Vec<Id> = find::held(world, who).filter(is_returned).collect();

        schooling::educate(&mut game.world, who, &lessons, weapon);
        for item in returned {
            placing::destroy(game, item).ok();
        }
        schooling::outfit(game, who, false);
        let player = game.world.player(who).ok_or(GONE)?;
        let each = prompt::experience_per_level(&game.world, player);
        game.reply(who, &format!("It is done: {} creation points, and {each} experience a level.", player.points));
        Ok(())
    }
}
