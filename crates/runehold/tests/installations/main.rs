//! Other servers' worlds and installations, checked, converted and played.

mod commands;
mod corpus;
mod playing;

/// A Merc area with two rooms, and a miller who greets whoever comes into the second.
const MILL: &str = "#AREA { 1 5} Ada The Mill~
#MOBILES
#100
miller~ the miller~ The miller is here.\n~ ~
2 0 0 S
8 0 0 1d1+1 1d1+1
0 0
8 8 1
>greet_prog 100~
if ispc($n)
  mpechoat $n Flour settles on you, $n.
endif
~
>in_file_prog miller.prg~
|
#0
#ROOMS
#100
The Yard~ ~
0 0 1
D0
~ ~
0 -1 101
S
#101
The Floor~ ~
0 0 0
S
#0
#RESETS
M 0 100 1 101
S
#$
";

const INSTALLATION: [(&str, &str); 3] = [
    ("area/area.lst", "mill.are\n$\n"),
    ("area/mill.are", MILL),
    ("area/MOBProgs/miller.prg", ">speech_prog p any flour~\nsay Plenty.\n~\n|\n"),
];

fn installation(more: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in INSTALLATION.iter().chain(more) {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}
