-- What the tests share: a behaviour and some effects that do whatever a test says, and a record of what ran.

local kit = { hooks = {}, fx = {}, log = {} }

axis { name = "leverage", min = 0, max = 100 }
action { name = "pry", axes = { "leverage" } }
action { name = "knock" }
tips { name = "aim_novice", advance = "Your aim steadies.", tips = { "Ask the ferryman.", "Ask the porter." } }
skill { name = "aim", growth = "counted", value = 0, cap = 10, tips = "aim_novice", help = "Hitting what you mean to." }

local CLASSES = {
    "pry",
    "knock",
    "damage",
    "wear",
    "unwear",
    "wield",
    "unwield",
    "drop",
    "see",
    "move",
    "die",
    "manoeuvre",
    "broadcast",
}

local function phase(name)
    local hooks = {}
    for _, class in CLASSES do
        hooks[class] = function(self, action, result)
            local hook = (kit.hooks[self] or {})[`{name}_{class}`]
            if hook then
                hook(self, action, result)
            end
        end
    end
    return hooks
end

for name, role in { probe = "target", ["probe.origin"] = "origin", ["probe.room"] = "room" } do
    behaviour { name = name, role = role, poll = phase("poll"), apply = phase("apply"), refused = phase("refused") }
end

function kit.note(entry)
    table.insert(kit.log, tostring(entry))
end

-- Fails unless what was noted since the last call is this.
function kit.noted(expected)
    local actual = table.concat(kit.log, " ")
    table.clear(kit.log)
    if actual ~= expected then
        error(`expected the record '{expected}', not '{actual}'`, 2)
    end
end

function kit.equal(actual, expected)
    if actual ~= expected then
        error(`expected {expected}, not {actual}`, 2)
    end
end

function kit.says(text, ...)
    for _, wanted in { ... } do
        if not text:find(wanted, 1, true) then
            error(`expected '{wanted}' in: {text}`, 2)
        end
    end
end

function kit.lacks(text, unwanted)
    if text:find(unwanted, 1, true) then
        error(`did not expect '{unwanted}' in: {text}`, 2)
    end
end

-- Gives an entity or an instance of "shadow" hooks, by names such as `poll_pry`.
function kit.hook(entity, hooks, name)
    if entity.kind ~= "effect" then
        entity:attach(name or "probe")
    end
    kit.hooks[entity] = hooks
    return entity
end

-- Has an entity note its label whenever it is polled about a class, and the label in capitals when it is told.
function kit.witness(entity, label, class, name)
    return kit.hook(entity, {
        [`poll_{class or "pry"}`] = function()
            kit.note(label)
        end,
        [`apply_{class or "pry"}`] = function()
            kit.note(label:upper())
        end,
    }, name)
end

function kit.ana(t, race)
    return t:player { name = "Ana", room = 100, level = 30, race = race }
end

function kit.goat(room)
    return world.spawn("mob", 110, world.room(room or 100))
end

local VNUMS = { stick = 120, ring = 121, sword = 122, shield = 123, helm = 124, lamp = 125, wand = 126, bag = 127 }
VNUMS.feather, VNUMS.pebble, VNUMS.dirk, VNUMS.vest = 128, 200, 201, 202

function kit.item(name, holder, fields)
    local item = world.spawn("item", VNUMS[name], holder or world.room(100))
    for field, value in fields or {} do
        item[field] = value
    end
    return item
end

effect { name = "shadow", class = "shadow", indefinite = true, poll = phase("poll"), apply = phase("apply") }
effect { name = "outward", class = "shadow", indefinite = true, role = "origin", poll = phase("poll") }

return kit
