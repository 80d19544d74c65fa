//! The fields of each kind of definition.

use crate::api::arguments::Shape;
use crate::grants::{FLAGS, IMMUNE, MODIFIERS, RESISTANT, SKILLS, VULNERABLE};

type Field = (&'static str, &'static str);

const NAME: Field = ("name: string", "Unique among its kind. Dotted names keep packs apart.");
const POLL: Field =
    ("poll: { [string]: Hook }?", "By action class. Adjusts the result or refuses, and changes nothing else.");
const APPLY: Field = ("apply: { [string]: Hook }?", "By action class. Runs once the action has happened.");
const REFUSED: Field = (
    "refused: ({ [string]: Hook } | Hook)?",
    "By action class, or one function for every class in `poll`. Runs after its own poll has refused.",
);
const ON_ERROR: Field = ("on_error: (\"continue\" | \"refuse\")?", "What a poll hook that fails does to the action.");
const PRIORITY: Field = ("priority: number?", "Among watchers, the lowest is polled first. The default is 0.");
const EVENTS: Field = ("events: { [string]: (self: Entity, arg: any) -> () }?", "Handlers for timers, by event name.");

pub const AXIS: Shape = Shape {
    name: "AxisDefinition",
    fields: &[
        NAME,
        ("min: number?", "The lower end; open if left out."),
        ("max: number?", "The upper end; open if left out."),
    ],
};

pub const ACTION: Shape =
    Shape { name: "ActionDefinition", fields: &[NAME, ("axes: { string }?", "The numbers that a poll can adjust.")] };

pub const BEHAVIOUR: Shape = Shape {
    name: "BehaviourDefinition",
    fields: &[
        NAME,
        (
            "attach: { rooms: { number }?, mobs: { number }?, items: { number }? }?",
            "Vnums that have it without naming it.",
        ),
        (
            "role: Role?",
            "On a worn or wielded item, the part that the bearer must have in an action; `target` by default. \
             `room` makes any entity watch the room that it is in.",
        ),
        PRIORITY,
        POLL,
        APPLY,
        REFUSED,
        ON_ERROR,
        EVENTS,
    ],
};

pub const EFFECT: Shape = Shape {
    name: "EffectDefinition",
    fields: &[
        NAME,
        (
            "class: string?",
            "A dotted path from general to specific. It is needed, unless the ruleset declares this effect: \
             then leaving it out adds to that entry, and giving it replaces the entry.",
        ),
        ("survives_death: boolean?", "Death does not end it."),
        ("indefinite: boolean?", "It lasts without a pending event."),
        ("hidden: boolean?", "Players do not see it listed."),
        ("harmful: boolean?", "Clients list it among afflictions, not defences."),
        ("role: Role?", "The part that its host must have in an action; `target` by default."),
        PRIORITY,
        MODIFIERS,
        SKILLS,
        FLAGS,
        IMMUNE,
        RESISTANT,
        VULNERABLE,
        ("host_name: string?", "Stands in for the host's name."),
        ("host_description: string?", "Stands in for the host's description."),
        (
            "stacking: (\"stack\" | \"refresh\" | \"extend\" | \"ignore\")?",
            "With no `merge`, what adding it again does.",
        ),
        (
            "duration: number?",
            "Seconds that it lasts. Unless it has `begin` or is indefinite, a number given as the arg is used instead.",
        ),
        ("begin_message: string?", "What the host reads as it begins."),
        ("finish_message: string?", "What the host reads as it ends."),
        ("begin: ((fx: Effect) -> ...any)?", "A value that it returns replaces the arg."),
        (
            "merge: ((fx: Effect, arg: any) -> ...any)?",
            "Runs in place of a second instance. A value that it returns replaces the arg.",
        ),
        ("cure: ((fx: Effect, bonus: number) -> ...boolean)?", "True ends the instance."),
        ("finish: ((fx: Effect, reason: Ending) -> ())?", "Runs once, however the instance ends."),
        ("saving: ((fx: Effect) -> ())?", "Runs on the host's `save` and `quit`."),
        ("quitting: ((fx: Effect) -> ())?", "Runs as the host logs out."),
        ("resume: ((fx: Effect) -> ())?", "Runs as the host logs in."),
        POLL,
        APPLY,
        REFUSED,
        ON_ERROR,
        EVENTS,
    ],
};

pub const FLAG: Shape = Shape { name: "FlagDefinition", fields: &[NAME] };

pub const SKILL: Shape = Shape {
    name: "SkillDefinition",
    fields: &[
        NAME,
        ("growth: (\"counted\" | \"rolled\")?", "`counted` by default."),
        ("value: number?", "Where everyone starts in a counted skill."),
        ("cap: number?", "How far use can take it; 100 by default."),
        ("tips: string?", "Its tip set."),
        ("help: string?", "The first lines of its help page."),
        (
            "classes: { [string]: { level: number?, rating: number? } }?",
            "Who can learn a rolled skill; all, if left out.",
        ),
        ("unteachable: boolean?", "No class can learn it."),
    ],
};

pub const TIPS: Shape = Shape {
    name: "TipsDefinition",
    fields: &[
        NAME,
        ("advance: string?", "Shown when the skill's value rises. It is plain text, not markup."),
        ("tips: { string }?", "Plain text. One is shown when use runs into the cap."),
    ],
};

pub const TIP: Shape =
    Shape { name: "TipDefinition", fields: &[("set: string", "The tip set."), ("text: string", "The tip.")] };

pub const COMMAND: Shape = Shape {
    name: "CommandDefinition",
    fields: &[
        ("name: string", "One word. `password` and `delete` cannot be taken."),
        ("run: (who: Entity, words: string) -> ()", "`words` is the rest of the line, escaped."),
        ("help: string?", "What `help` shows."),
        ("position: Position?", "The least position that it needs."),
        ("level: number?", "The least level that it needs."),
        ("rank: string?", "The least rank that it needs."),
        ("whole_word: boolean?", "An abbreviation does not run it."),
        ("unlisted: boolean?", "`commands` leaves it out."),
    ],
};

pub const LOGIN_STEP: Shape = Shape {
    name: "LoginStepDefinition",
    fields: &[
        ("name: string", "The answer is kept in the character's `state` under this name."),
        ("question: string", "Asked after the built-in questions."),
        ("choices: { string }?", "With none, any line is an answer."),
        ("check: ((answer: string) -> ...any)?", "Returns a message, or false, to ask again. It can change nothing."),
        ("finish: ((who: Entity, answer: string) -> ())?", "Runs once the character has entered the game."),
    ],
};

pub const GMCP: Shape = Shape {
    name: "GmcpDefinition",
    fields: &[
        ("name: string", "The package, in any letter case."),
        ("run: (who: Entity, data: any) -> ()", "Is given the sender and the body, whose strings are escaped."),
    ],
};

pub const HANDLER: Shape = Shape {
    name: "HandlerDefinition",
    fields: &[NAME, ("run: (who: Entity, arg: any) -> ()", "Is given a modifier's name, or a spell's casting.")],
};
