//! Followers, groups and pets. A group is a leader and those of its followers whom it has taken in, so the world's
//! index of followers finds every tie that a character has.

use super::stealth;
use crate::sight::Sight;
use crate::{Game, Scene, find};
use runehold_rules::{Action, perform, placing, stats};
use runehold_world::{ActionClass, Affect, Id, MobFlag, World};

pub fn master(world: &World, who: Id) -> Option<Id> {
    world.character(who)?.master
}

/// Whose group a character is in: its own, unless it has joined another.
pub fn leader(world: &World, who: Id) -> Id {
    world.character(who).and_then(|character| character.leader).unwrap_or(who)
}

pub fn same_group(world: &World, one: Id, other: Id) -> bool {
    leader(world, one) == leader(world, other)
}

/// All of a character's group, wherever they are, the leader first.
pub fn group(world: &World, who: Id) -> Vec<Id> {
    let head = leader(world, who);
    [head].into_iter().chain(world.followers(head)).filter(|&id| leader(world, id) == head).collect()
}

/// Those of a character's group who are with it, itself included.
pub fn group_in_room(world: &World, who: Id) -> Vec<Id> {
    let here = world.location(who).into_iter().flat_map(|room| find::characters_in(world, room));
    here.filter(|&id| same_group(world, id, who)).collect()
}

/// Whether `who` is charmed, and by `by`.
pub fn obeys(world: &World, who: Id, by: Id) -> bool {
    master(world, who) == Some(by) && stats::has(world, who, Affect::CHARM)
}

/// Makes a follower, whether or not either is willing. Leaving an earlier master ends any charm, so charm afterwards.
pub fn follow(game: &mut Game, who: Id, master: Id) {
    perform(game, &Action { forced: true, ..Action::new(ActionClass::FOLLOW, who, master) }).ok();
}

/// Makes a follower who is in the master's group too, as the charmed are.
pub fn enlist(game: &mut Game, who: Id, master: Id) {
    follow(game, who, master);
    set_grouped(&mut game.world, who, true);
}

/// Takes a follower into its master's group, or puts it out.
pub fn set_grouped(world: &mut World, who: Id, grouped: bool) {
    if let Some(character) = world.character_mut(who) {
        character.leader = character.master.filter(|_| grouped);
    }
}

/// Ends a character's tie to its master, with its charm and its place in the group.
pub fn unfollow(game: &mut Game, who: Id) {
    let Some(master) = master(&game.world, who) else { return };
    game.world.set_master(who, None);
    if pet(&game.world, master) == Some(who)
        && let Some(owner) = game.world.player_mut(master)
    {
        owner.pet = None;
    }
    stealth::shed(game, who, Affect::CHARM);
    if game.world.exists(master) {
        let scene = Scene::of(who).target(master);
        scene.tell_actor(game, "You stop following $N.");
        if Sight::of(&game.world, master).sees(who) {
            scene.tell_target(game, "$n stops following you.");
        }
    }
}

pub fn pet(world: &World, owner: Id) -> Option<Id> {
    world.player(owner)?.pet
}

/// Makes a mob a player's pet: charmed for good, in their group, and saved with them.
pub fn adopt_pet(game: &mut Game, owner: Id, pet: Id) {
    enlist(game, pet, owner);
    if master(&game.world, pet) != Some(owner) {
        return;
    }
    if let Some(mob) = game.world.mob_mut(pet) {
        mob.home = None;
        let traits = &mut mob.sheet.edit().traits;
        traits.flags.set(MobFlag::PET, true);
        traits.affects.set(Affect::CHARM, true);
    }
    if let Some(player) = game.world.player_mut(owner) {
        player.pet = Some(pet);
    }
}

/// For an owner who has died. Their group and other followers wait for them.
pub fn lose_pet(game: &mut Game, owner: Id) {
    if let Some(pet) = pet(&game.world, owner) {
        Scene::of(pet).tell_others(game, "$n pines, and is gone.");
        placing::destroy(game, pet).ok();
    }
}

/// Ends every tie that a character has, but for that to the follower whom it is `keeping`.
pub fn part(game: &mut Game, who: Id, keeping: Option<Id>) {
    unfollow(game, who);
    for follower in game.world.followers(who).filter(|&id| Some(id) != keeping).collect::<Vec<_>>() {
        if master(&game.world, follower) == Some(who) {
            unfollow(game, follower);
        }
    }
}
