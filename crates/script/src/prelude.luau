-- Fits the standard library to the sandbox: saved tables pass for tables, no native call can run long, and an error
-- from the game is a string like any other.

local explain: (any) -> string, saved_next: (any, any) -> (any, any), copy: (any) -> any, replace: (any, any) -> () =
    ...

-- Copies, since the compiler and the VM take the libraries' own names to mean the native functions.
local native = {
    table = table.clone(table),
    string = table.clone(string),
    resume = coroutine.resume,
}
local native_type, native_next, native_pcall, native_xpcall = type, next, pcall, xpcall
local native_pairs, native_ipairs = pairs, ipairs
-- selene: allow(global_usage)
local globals: any = _G

local function is_saved(value: any): boolean
    return native_type(value) == "userdata" and typeof(value) == "table"
end

local function plain(value: any): any
    return if is_saved(value) then copy(value) else value
end

function globals.type(value: any): string
    return if is_saved(value) then "table" else native_type(value)
end

function globals.next(items: any, key: any): (any, any)
    if is_saved(items) then
        return saved_next(items, key)
    end
    return native_next(items, key)
end

function globals.pairs(items: any): ...any
    if is_saved(items) then
        return saved_next, items, nil
    end
    return native_pairs(items)
end

local function saved_step(items: any, index: number): (number?, any)
    local value = items[index + 1]
    return if value == nil then nil else index + 1, value
end

function globals.ipairs(items: any): ...any
    if is_saved(items) then
        return saved_step, items, 0
    end
    return native_ipairs(items)
end

local library: any = table

for _, name in { "concat", "clone", "unpack", "maxn" } do
    local read = native.table[name]
    library[name] = function(items: any, ...: any): ...any
        return read(plain(items), ...)
    end
end
globals.unpack = library.unpack

local function kept(items: any, changed: any, ...: any): ...any
    replace(items, changed)
    return ...
end

-- Changes a saved table by way of a copy.
local function change(how: (...any) -> ...any, items: any, ...: any): ...any
    if is_saved(items) then
        local changed = copy(items)
        return kept(items, changed, how(changed, ...))
    end
    return how(items, ...)
end

function library.insert(items: any, ...: any)
    if select("#", ...) == 1 and is_saved(items) then
        items[#items + 1] = ...
    else
        change(native.table.insert, items, ...)
    end
end

function library.remove(items: any, ...: any): any
    return change(native.table.remove, items, ...)
end

function library.clear(items: any)
    change(native.table.clear, items)
end

function library.find(items: any, wanted: any, from: number?): number?
    if not is_saved(items) then
        return native.table.find(items, wanted, from)
    end
    for index = from or 1, #items do
        if items[index] == wanted then
            return index
        end
    end
    return nil
end

local function less(first: any, second: any): boolean
    return first < second
end

-- A comparison in Luau counts against the budget, where the native one would not.
function library.sort(items: any, before: ((any, any) -> boolean)?)
    change(native.table.sort, items, before or less)
end

local MOST_MOVED = 2 ^ 20
function library.move(items: any, first: number, last: number, to: number, into: any): any
    if last - first >= MOST_MOVED then
        error(`table.move moves at most {MOST_MOVED} values`, 2)
    end
    local source = plain(items)
    change(function(target: any)
        native.table.move(source, first, last, to, target)
    end, into or items)
    return into or items
end

-- One step of a search can cost the length of the text times that of the pattern.
local MOST_SEARCHED = 2 ^ 26
for _, name in { "find", "match", "gmatch", "gsub", "split" } do
    local search = native.string[name];
    (string :: any)[name] = function(text: any, pattern: any, ...: any): ...any
        if native_type(text) == "string" and #text * #tostring(pattern) > MOST_SEARCHED then
            error(`string.{name}: the text and the pattern are too long to search`, 2)
        end
        return search(text, pattern, ...)
    end
end

local function worded(problem: any): any
    return if typeof(problem) == "error" then explain(problem) else problem
end

local function caught(succeeded: boolean, ...: any): (boolean, ...any)
    if succeeded then
        return true, ...
    end
    return false, worded((...))
end

function globals.pcall(...: any): (boolean, ...any)
    return caught(native_pcall(...))
end

function globals.xpcall(work: any, handler: (any) -> any, ...: any): (boolean, ...any)
    return native_xpcall(work, function(problem: any): any
        return handler(worded(problem))
    end, ...)
end

(coroutine :: any).resume = function(...: any): (boolean, ...any)
    return caught(native.resume(...))
end
