//! What characters can learn. Spells are skills too.

use super::spells::Spell;
use crate::template::schema;
use crate::{Class, Map, Skill, SkillGroup, TipSet};
use serde::{Deserialize, Serialize};

schema! {
    SkillRule {
        growth: Growth,
        /// Where everyone starts, in a counted skill.
        value: i32,
        cap: i32 = 100,
        tips: Option<TipSet>,
        /// The first lines of its help page.
        help: String,
        /// What casting it does.
        spell: Option<Spell>,
        /// Which classes can learn a rolled skill. With none listed, all can from the first level.
        classes: Map<Class, Learning>,
        /// No class can learn it, though mobs, items and staff can use it.
        unteachable: bool,
    }

    Learning {
        level: i32 = 1,
        /// What it costs to gain, and how slowly it improves. At 0 it comes only with a group or a race.
        rating: i32 = 1,
    }

    GroupRule {
        /// What it costs each class that can have it.
        cost: Map<Class, i32>,
        skills: Vec<Skill>,
        groups: Vec<SkillGroup>,
    }

    Tips {
        /// Shown when the skill's value rises.
        advance: String,
        /// One is shown when use runs into the cap.
        tips: Vec<String>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Growth {
    /// Each use is a point toward the next value.
    #[default]
    Counted,
    /// Each use is a chance to improve.
    Rolled,
}
