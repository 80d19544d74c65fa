-- A locked gate whose key breaks on use. The built-in rule turns the lock, and names the key in the details.

local KEY = 400

behaviour {
    name = "key-breaking gate",
    attach = { rooms = { 401, 402 } },
    apply = {
        unlock = function(_: Entity, action: Action)
            local who, key = action.origin, action.details.key :: Entity?
            if who and key and key.vnum == KEY then
                narrate {
                    actor = who,
                    item = key,
                    to_actor = "$p snaps off in the lock.",
                    to_others = "$p snaps off in $n's hand.",
                }
                key:destroy()
            end
        end,
    },
}
