-- An item with its own verbs. The area file gives it `don`, `doff`, `shed` and `donned`; they are the usual actions.

effect { name = "cloaked", class = "gear.cloak", host_name = "a hooded figure" }

behaviour {
    name = "hooded cloak",
    attach = { items = { 303 } },
    apply = {
        wear = function(self: Entity, action: Action)
            local who = self.worn_by
            if who and action.target == self then
                who:add_effect("cloaked", nil, { item = self })
            end
        end,
    },
}
