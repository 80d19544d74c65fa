//! Open registries. A name is a dense index in memory and its text in every file, and each kind of name is a
//! type of its own. Any text can be a name: whether it means anything is for the ruleset to say, so a name that
//! nothing defines yet survives loading and saving. The constants are the names that the engine itself acts on.
//!
//! Indexes depend on the order of first use, so names have no order.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::{LazyLock, PoisonError, RwLock};
use std::{fmt, hash::Hash};

/// What every kind of name can do.
pub trait Name: Copy + Eq + Hash + fmt::Display + 'static {
    /// What to call this kind of name in a message.
    const KIND: &'static str;

    fn new(text: &str) -> Self;

    /// Looks a name up without adding it. Use this for what players and scripts supply while the game runs.
    fn find(text: &str) -> Option<Self>;

    fn as_str(self) -> &'static str;
}

struct Registry(RwLock<IndexSet<&'static str, FxBuildHasher>>);

impl Registry {
    fn find(&self, text: &str) -> Option<u32> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get_index_of(text).map(|index| index as u32)
    }

    fn add(&self, text: &str) -> u32 {
        let add = || self.0.write().unwrap_or_else(PoisonError::into_inner).insert_full(String::from(text).leak()).0;
        self.find(text).unwrap_or_else(|| add() as u32)
    }

    fn text(&self, index: u32) -> &'static str {
        self.0.read().unwrap_or_else(PoisonError::into_inner)[index as usize]
    }
}

macro_rules! names {
    ($($(#[$doc:meta])* $type:ident $kind:literal { $($constant:ident $text:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $type(u32);

        const _: () = {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms, dead_code)]
            enum Known { $($constant),* }

            static REGISTRY: LazyLock<Registry> =
                LazyLock::new(|| Registry(RwLock::new(<[&str]>::iter(&[$($text),*]).copied().collect())));

            impl $type {
                $(pub const $constant: Self = Self(Known::$constant as u32);)*
            }

            impl Name for $type {
                const KIND: &'static str = $kind;

                fn new(text: &str) -> Self {
                    Self(REGISTRY.add(text))
                }

                fn find(text: &str) -> Option<Self> {
                    REGISTRY.find(text).map(Self)
                }

                fn as_str(self) -> &'static str {
                    REGISTRY.text(self.0)
                }
            }
        };

        impl fmt::Display for $type {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.pad(self.as_str())
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                self.as_str().fmt(formatter)
            }
        }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(Self::new(&String::deserialize(deserializer)?))
            }
        }
    )*};
}

names! {
    Stat "stat" {
        STR "str", INT "int", WIS "wis", DEX "dex", CON "con", MAX_HP "max_hp", MAX_MANA "max_mana",
        MAX_MOVES "max_moves", HITROLL "hitroll", DAMROLL "damroll", SAVES "saves", SEX "sex", AC "ac",
        AC_PIERCE "ac_pierce", AC_BASH "ac_bash", AC_SLASH "ac_slash", AC_EXOTIC "ac_exotic",
    }
    /// A column of the table of what attributes give.
    Bonus "bonus" {
        HIT "hit", DAMAGE "damage", CARRY "carry", WIELD "wield", LEARN "learn", PRACTICE "practice",
        DEFENCE "defence", HP "hp",
    }
    Direction "direction" {}
    Sector "sector" { INSIDE "inside" }
    /// A place on the body that holds one item.
    Slot "slot" { SHIELD "shield", HOLD "hold", FLOATING "floating" }
    Skill "skill" {
        ARMOR "armor", CAUSE_LIGHT "cause light", CREATE_ROSE "create rose", CURE_POISON "cure poison",
        FIREBALL "fireball", AXE "axe", DAGGER "dagger", MACE "mace", SHIELD_BLOCK "shield block", SWORD "sword",
        BACKSTAB "backstab", BASH "bash", BERSERK "berserk", DIRT_KICKING "dirt kicking", DISARM "disarm",
        DODGE "dodge", ENHANCED_DAMAGE "enhanced damage", ENVENOM "envenom", HAND_TO_HAND "hand to hand", KICK "kick",
        PARRY "parry", RESCUE "rescue", TRIP "trip", SECOND_ATTACK "second attack", THIRD_ATTACK "third attack",
        FAST_HEALING "fast healing", HAGGLE "haggle", HIDE "hide", MEDITATION "meditation", PEEK "peek",
        PICK_LOCK "pick lock", SNEAK "sneak", STEAL "steal", SCROLLS "scrolls", STAVES "staves", WANDS "wands",
        RECALL "recall",
    }
    SkillGroup "skill group" {}
    TipSet "tip set" {}
    Class "class" {}
    Race "race" { HUMAN "human" }
    Clan "clan" {}
    Rank "rank" { PLAYER "player", BUILDER "builder" }
    Attack "attack" { NONE "none", SLASH "slash", POUND "pound", PIERCE "pierce", PUNCH "punch" }
    Liquid "liquid" { WATER "water" }
    WeaponClass "weapon class" { EXOTIC "exotic", DAGGER "dagger" }
    /// A mob's built-in habit: one of ROM's spec_funs.
    Special "special" { MAYOR "spec_mayor" }
    ItemType "item type" {
        TRASH "trash", WEAPON "weapon", ARMOR "armor", CONTAINER "container", MONEY "money", POTION "potion",
        BOAT "boat", GEM "gem", JEWELRY "jewelry", FOUNTAIN "fountain", NPC_CORPSE "npc_corpse", PC_CORPSE "pc_corpse",
        SCROLL "scroll", WAND "wand", STAFF "staff", CLOTHING "clothing", DRINK "drink", FOOD "food", PILL "pill",
        PORTAL "portal", JUKEBOX "jukebox",
    }

    /// A state that a character is in by nature, or is granted by an effect or an item.
    Affect "affect" {
        BLIND "blind", INVISIBLE "invisible", DETECT_EVIL "detect_evil", DETECT_GOOD "detect_good",
        DETECT_INVIS "detect_invis", DETECT_MAGIC "detect_magic", DETECT_HIDDEN "detect_hidden", INFRARED "infrared",
        DARK_VISION "dark_vision", SNEAK "sneak", HIDE "hide", SLEEP "sleep", CHARM "charm", FLYING "flying",
        PASS_DOOR "pass_door", HASTE "haste", SLOW "slow", CURSE "curse", POISON "poison", PLAGUE "plague",
        REGENERATION "regeneration", SANCTUARY "sanctuary", FAERIE_FIRE "faerie_fire", PROTECT_EVIL "protect_evil",
        PROTECT_GOOD "protect_good", CALM "calm", BERSERK "berserk",
    }
    /// A kind of harm, to which a character can be immune, resistant or vulnerable.
    Harm "kind of harm" {
        SUMMON "summon", MAGIC "magic", WEAPON "weapon", BASH "bash", PIERCE "pierce", SLASH "slash", FIRE "fire",
        COLD "cold", LIGHTNING "lightning", ACID "acid", POISON "poison", NEGATIVE "negative", DISEASE "disease",
    }
    MobFlag "mob flag" {
        SENTINEL "sentinel", SCAVENGER "scavenger", AGGRESSIVE "aggressive", STAY_AREA "stay_area", PET "pet",
        OUTDOORS "outdoors", INDOORS "indoors", UPDATE_ALWAYS "update_always", PRACTICE "practice", WIMPY "wimpy",
        TRAIN "train", NOALIGN "noalign", NOPURGE "nopurge", HEALER "healer", GAIN "gain", CHANGER "changer",
    }
    /// How a mob fights.
    Tactic "tactic" {
        AREA_ATTACK "area_attack", BASH "bash", BERSERK "berserk", DISARM "disarm", DODGE "dodge", FAST "fast",
        KICK "kick", DIRT_KICK "dirt_kick", PARRY "parry", TRIP "trip", ASSIST_ALL "assist_all",
        ASSIST_ALIGN "assist_align", ASSIST_RACE "assist_race", ASSIST_PLAYERS "assist_players",
        ASSIST_VNUM "assist_vnum",
    }
    Form "form" { EDIBLE "edible", POISON "poison" }
    Part "body part" { HEAD "head" }
    PlayerFlag "player flag" {
        AUTOEXIT "autoexit", COLOUR "colour", HOLYLIGHT "holylight", BRIEF "brief", COMPACT "compact", PROMPT "prompt",
        COMBINE "combine", AFK "afk", QUIET "quiet", DEAF "deaf", NOTELL "notell", NOEMOTE "noemote",
        NOFOLLOW "nofollow", DENY "deny", FREEZE "freeze", KILLER "killer", THIEF "thief", AUTOASSIST "autoassist",
        AUTOLOOT "autoloot", AUTOSAC "autosac", AUTOGOLD "autogold", AUTOSPLIT "autosplit", CAN_LOOT "can_loot",
        NOSUMMON "nosummon", PERMIT "permit", LOG "log", NOMUSIC "nomusic", SHOW_AFFECTS "show_affects",
        NOSHOUT "noshout", NOCHANNELS "nochannels", SNOOP_PROOF "snoop_proof", WIZNET_ON "wiznet_on",
        WIZNET_TICKS "wiznet_ticks", WIZNET_LOGINS "wiznet_logins", WIZNET_SITES "wiznet_sites",
        WIZNET_LINKS "wiznet_links", WIZNET_DEATHS "wiznet_deaths", WIZNET_RESETS "wiznet_resets",
        WIZNET_MOBDEATHS "wiznet_mobdeaths", WIZNET_FLAGS "wiznet_flags", WIZNET_PENALTIES "wiznet_penalties",
        WIZNET_SACCING "wiznet_saccing", WIZNET_LEVELS "wiznet_levels", WIZNET_SECURE "wiznet_secure",
        WIZNET_SWITCHES "wiznet_switches", WIZNET_SNOOPS "wiznet_snoops", WIZNET_RESTORE "wiznet_restore",
        WIZNET_LOAD "wiznet_load", WIZNET_NEWBIES "wiznet_newbies", WIZNET_PREFIX "wiznet_prefix",
        WIZNET_SPAM "wiznet_spam", SCREEN_READER "screen_reader", BRIEF_COMBAT "brief_combat",
    }
    RoomFlag "room flag" {
        DARK "dark", NO_MOB "no_mob", INDOORS "indoors", PRIVATE "private", SOLITARY "solitary", PET_SHOP "pet_shop",
        NO_RECALL "no_recall", IMP_ONLY "imp_only", GODS_ONLY "gods_only", HEROES_ONLY "heroes_only",
        NEWBIES_ONLY "newbies_only", LAW "law", NOWHERE "nowhere", SAFE "safe",
    }
    /// For doors, and for the lids of containers and portals.
    DoorFlag "door flag" { PICKPROOF "pickproof", NOPASS "nopass", NOCLOSE "noclose", NOLOCK "nolock" }
    ItemFlag "item flag" {
        GLOW "glow", HUM "hum", EVIL "evil", INVIS "invis", MAGIC "magic", NODROP "nodrop", BLESS "bless",
        ANTIGOOD "antigood", ANTIEVIL "antievil", ANTINEUTRAL "antineutral", NOREMOVE "noremove",
        INVENTORY "inventory", ROTDEATH "rotdeath", VISDEATH "visdeath", MELTDROP "meltdrop",
        SELLEXTRACT "sellextract", NOPURGE "nopurge", NONMETAL "nonmetal", BURNPROOF "burnproof",
        NOUNCURSE "nouncurse", NOLOCATE "nolocate",
    }
    /// Whether an item can be taken, and where it can be worn.
    WearFlag "wear flag" { TAKE "take", WIELD "wield", SHIELD "shield", NOSAC "nosac", WEARFLOAT "wearfloat" }
    WeaponFlag "weapon flag" {
        TWOHANDS "twohands", FLAMING "flaming", FROST "frost", VAMPIRIC "vampiric", SHARP "sharp", SHOCKING "shocking",
        POISON "poison", VORPAL "vorpal",
    }
    PortalFlag "portal flag" {
        NORMAL_EXIT "normal_exit", NO_CURSE "no_curse", GO_WITH "go_with", BUGGY "buggy", RANDOM "random",
    }
    FurnitureFlag "furniture flag" {
        STAND_AT "stand_at", STAND_ON "stand_on", STAND_IN "stand_in",
        SIT_AT "sit_at", SIT_ON "sit_on", SIT_IN "sit_in",
        REST_AT "rest_at", REST_ON "rest_on", REST_IN "rest_in",
        SLEEP_AT "sleep_at", SLEEP_ON "sleep_on", SLEEP_IN "sleep_in",
    }
    /// A bodily need, such as hunger.
    Need "need" { DRUNK "drunk", FULL "full", THIRST "thirst", HUNGER "hunger" }
    /// What sets a mobprog off.
    Trigger "trigger" {
        ACT "act", BRIBE "bribe", DEATH "death", ENTRY "entry", FIGHT "fight", GIVE "give", GREET "greet",
        GRALL "grall", KILL "kill", HPCNT "hpcnt", RANDOM "random", SPEECH "speech", EXIT "exit", EXALL "exall",
        DELAY "delay", SURR "surr",
    }

    Axis "axis" {
        DAMAGE "damage", HEALING "healing", EFFORT "effort", PRICE "price", CHANCE "chance", POTENCY "potency",
    }
    ActionClass "action class" {
        MOVE "move", ARRIVE "arrive", OPEN "open", CLOSE "close", LOCK "lock", UNLOCK "unlock", GET "get", DROP "drop",
        PUT "put", GIVE "give", PAY "pay", WEAR "wear", UNWEAR "unwear", WIELD "wield", UNWIELD "unwield", SAY "say",
        TELL "tell", EMOTE "emote", SOCIAL "social", LOOK "look", SEE "see", POSTURE "posture", DAMAGE "damage",
        HEAL "heal", DIE "die", BUY "buy", SELL "sell", REPAIR "repair", ATTACK "attack", ROUND "round", SWING "swing",
        MANOEUVRE "manoeuvre", FLEE "flee", SURRENDER "surrender", CAST "cast", RESIST "resist", USE "use", EAT "eat",
        DRINK "drink", FILL "fill", POUR "pour", SACRIFICE "sacrifice", FOLLOW "follow", STEAL "steal", PICK "pick",
        BROADCAST "broadcast", IDLE "idle", ENVENOM "envenom", LEAVE "leave", HIRE "hire", ADOPT "adopt",
    }
    Behaviour "behaviour" { MOBPROG "mobprog", SPECIAL "special", AGGRESSION "aggression" }
    EffectName "effect" {
        SKILL_MODIFIER "skill modifier", CHILL_TOUCH "chill touch", FRENZY "frenzy", PLAGUE "plague", POISON "poison",
        FIRE_BREATH "fire breath", BERSERK "berserk", DIRT_KICKING "dirt kicking", SNEAK "sneak", HIDE "hide",
    }
    /// An event that an effect or a behaviour handles.
    EventName "event" { TICK "tick" }
    /// Something that the game itself does when a timer falls due.
    Routine "routine" {
        AGE "age", WANDER "wander", RECOVER "recover", DECAY "decay", READY "ready", GIVE_UP "give_up", HOUR "hour",
        CLEAR_STOCK "clear_stock", ROUND "round", BLEED "bleed", THINK "think", POUNCE "pounce", AILMENT "ailment",
        MUSIC "music", LITTER "litter",
    }
}
