-- The tutorial, and `hint`. It is a hidden effect on a newcomer, whose arg holds the lesson and what they have done.

local quests = require("./lib/quests")

local INN, OUTGROWN_AT, REWARD = 102, 3, 300
-- What a new character has to spend.
local PRACTICES, TRAINS = 5, 3

type Lesson = { text: string, is_learnt: (who: Entity, did: { [string]: boolean }) -> boolean }

local function by_doing(deed: string, text: string): Lesson
    return {
        text = text,
        is_learnt = function(_: Entity, did: { [string]: boolean }): boolean
            return did[deed] == true
        end,
    }
end

local LESSONS: { Lesson } = {
    by_doing("look", "Anything that a description mentions can be looked at. On the landing, try '{Wlook notice{x'."),
    by_doing("inn", "Every story starts at an inn. From the landing, go '{Wwest{x' and then '{Wnorth{x'."),
    by_doing("get", "You will need a light. Type '{Wget lamp{x'. If it has been borrowed, the chandler has more."),
    {
        text = "Type '{Wwear lamp{x' to hold it up. '{Winventory{x' and '{Wequipment{x' show what you have.",
        is_learnt = function(who: Entity): boolean
            return who:in_slot("light") ~= nil
        end,
    },
    {
        text = "Captain Orrel teaches at the inn. Type '{Wpractice SKILL{x' twice, and then '{Wtrain hp{x'.",
        is_learnt = function(who: Entity): boolean
            return (who.practices < PRACTICES and who.trains < TRAINS) or who.level > 1
        end,
    },
    by_doing(
        "kill",
        "There are rats under the inn. Type '{Wopen trapdoor{x', go '{Wdown{x' and '{Wkill rat{x'. The fight runs by "
            .. "itself, and you can '{Wflee{x' if it goes badly."
    ),
    by_doing("rest", "Well fought. Your prompt shows hit points, mana and moves. Type '{Wrest{x' to get them back."),
    by_doing(
        "buy",
        "When you are ready, '{Wstand{x'. The chandler is south of the green: from the cellar, '{Wup{x', '{Wsouth{x', "
            .. "'{Wsouth{x'. There, '{Wlist{x', '{Wbuy hat{x' and '{Wwear hat{x'."
    ),
}

local FIRST_SKILL: { [string]: string } = { mage = "magic missile", cleric = "cause light", thief = "dodge" }

local function teach(fx: Effect)
    local text = LESSONS[fx.arg.lesson].text:gsub("SKILL", FIRST_SKILL[fx.host.class or ""] or "parry")
    fx.host:tell("{C" .. `[Lesson {fx.arg.lesson} of {#LESSONS}]` .. "{x " .. text)
end

local function review(fx: Effect)
    local who, progress = fx.host, fx.arg
    local before = progress.lesson
    while LESSONS[progress.lesson] and LESSONS[progress.lesson].is_learnt(who, progress.did) do
        progress.lesson += 1
    end
    if progress.lesson > #LESSONS then
        who:tell("{YThat is all the lessons, and " .. REWARD .. " experience.{x Type '{Whint{x' whenever you are lost.")
        who:gain_experience(REWARD)
        who:tell("{C[Hint]{x " .. quests.hint(who))
        fx:remove()
    elseif who.level >= OUTGROWN_AT then
        fx:remove()
    elseif progress.lesson > before then
        teach(fx)
    end
end

-- Repeats the lesson, unless it has just been learnt.
local function remind(fx: Effect)
    local before = fx.arg.lesson
    review(fx)
    if fx.exists and fx.arg.lesson == before then
        teach(fx)
    end
end

local function noting(deed: string): Hook
    return function(fx: Effect)
        fx.arg.did[deed] = true
    end
end

effect {
    name = "lessons",
    class = "tutorial",
    hidden = true,
    survives_death = true,
    role = "origin",
    begin = function(fx: Effect)
        -- Practising is no action, so no hook would hear of it.
        fx:every(1, "review")
        fx:after(0.5, "teach")
        return { lesson = 1, did = {} }
    end,
    resume = teach,
    apply = {
        look = function(fx: Effect, action: Action)
            fx.arg.did.look = fx.arg.did.look or action.details.detail ~= nil
        end,
        get = noting("get"),
        die = noting("kill"),
        arrive = function(fx: Effect, action: Action)
            -- Whoever walks off without reading the notice is not called back to it.
            fx.arg.did.look = true
            fx.arg.did.inn = fx.arg.did.inn or action.target.vnum == INN
        end,
        buy = function(fx: Effect, action: Action)
            fx.arg.did.buy = true
            fx.arg.did.get = fx.arg.did.get or action.details.item.type == "light"
        end,
        posture = noting("rest"),
    },
    events = { review = review, teach = remind },
}

local function enrol(who: Entity)
    if who.kind == "player" and who.level == 1 and not who.state.enrolled then
        who.state.enrolled = true
        who:add_effect("lessons")
    end
end

-- A new character's first act is to look at the landing.
behaviour { name = "pupil", apply = { look = enrol } }

command {
    name = "hint",
    help = "Says what you might do next. 'hint off' ends the lessons for newcomers.",
    position = "sleeping",
    run = function(who: Entity, words: string)
        enrol(who)
        local lessons = who:effects("tutorial")[1]
        if lessons and words:lower() ~= "off" then
            lessons:cancel("teach")
            remind(lessons)
            return
        elseif lessons then
            lessons:remove()
        end
        who:tell("{C[Hint]{x " .. quests.hint(who))
    end,
}
