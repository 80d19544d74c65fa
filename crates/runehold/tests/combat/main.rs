//! Fights, played on the stage.

mod blows;
mod dying;
mod fights;
mod law;
mod manoeuvres;
mod ring;
mod sim;
mod swings;
