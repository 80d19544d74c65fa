-- The story, in order. What a player has done is kept in `state.quests`, so each reward is paid once.

export type Quest = { name: string, experience: number, silver: number, hint: string }

local STORY: { Quest } = {
    {
        name = "cog",
        experience = 800,
        silver = 100,
        hint = "Rats have taken Hobb's Mill: keep west from the green. Clear the yard and the upper floors until "
            .. "you are level 3. Then go down, take the cog from their king, and '{Wgive cog miller{x'.",
    },
    {
        name = "feather",
        experience = 1200,
        silver = 150,
        hint = "The bowyer, north of the market, wants a feather from the heron's nest. That is at the far end of "
            .. "the fen, north of the landing. Hunt there until you are level 6, and '{Wgive feather bowyer{x'.",
    },
    {
        name = "bell",
        experience = 1500,
        silver = 500,
        hint = "Get the coracle from the boat shed, east of the reeds, and cross to the eyot. The abbot beneath it "
            .. "has the bell's clapper, and is a match for level 8. Take it up the tower, and '{Wring{x' the bell.",
    },
}

local quests = {}

function quests.is_done(who: Entity, name: string): boolean
    return who.state.quests ~= nil and who.state.quests[name] == true
end

function quests.hint(who: Entity): string
    for _, quest in STORY do
        if not quests.is_done(who, quest.name) then
            return quest.hint
        end
    end
    return "The ferry is running, and the story is told. For how to write the next one, see '{Whelp making{x'."
end

function quests.complete(who: Entity, name: string)
    for _, quest in STORY do
        if quest.name == name and who.kind == "player" and not quests.is_done(who, name) then
            who.state.quests = who.state.quests or {}
            who.state.quests[name] = true
            who:tell("{YYou earn " .. `{quest.experience} experience, {quest.silver} silver and 3 practices.` .. "{x")
            who.silver += quest.silver
            who.practices += 3
            who:gain_experience(quest.experience)
            who:tell("{C[Hint]{x " .. quests.hint(who))
        end
    end
end

-- The first item of a vnum that someone has in hand.
function quests.carried(who: Entity, vnum: number): Entity?
    for _, item in who.contents do
        if item.vnum == vnum then
            return item
        end
    end
    return nil
end

return quests
