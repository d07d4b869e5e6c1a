use std::io::Write;
use std::path::Path;

use base64::Engine;
use clap::Parser;

use super::*;
use crate::generate::Random;
use crate::shape::Tile;

const CAVE: [&str; 4] = ["#....#", "#--..#", r"#./\.#", "######"];
const BY_NUMBER: &str = "--map-layer Walls --map-tiles platform=2 --map-tiles rising=3 --map-tiles empty=4";
const FALLING: &str = "--map-tiles falling=5-9";
const BY_NAME: &str =
    "--map-layer walls --map-tiles platform=Ledge --map-tiles rising=ramp --map-tiles empty=ladder";

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    maps: MapArgs,
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/levels").join(name)
}

fn text_of(name: &str) -> String {
    std::fs::read_to_string(fixture(name)).unwrap()
}

fn fixtures(extensions: &[&str]) -> Vec<PathBuf> {
    let mut all: Vec<PathBuf> = fixture("").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    all.retain(|path| path.extension().is_some_and(|own| extensions.iter().any(|wanted| own == *wanted)));
    all.sort();
    assert!(!all.is_empty());
    all
}

fn load(path: &Path, options: &str) -> Result<Vec<Level>, String> {
    let words = ["hitproof", "--map", path.to_str().unwrap()].into_iter().chain(options.split_whitespace());
    Command::try_parse_from(words)
        .map_err(|error| error.to_string())?
        .maps
        .read()
        .map_err(|error| error.to_string())
}

fn load_text(content: impl AsRef<[u8]>, options: &str) -> Result<Vec<Level>, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level"), content).unwrap();
    load(&folder.path().join("level"), options)
}

/// Six by four tiles, from a column and a row as the editor counts them.
fn cave_at(level: &Level, [left, top]: [i64; 2]) -> Vec<String> {
    let tile =
        |column, row| level.map.get(left + column - level.first[0], top + row - level.first[1]).symbol();
    (0..4).map(|row| (0..6).map(|column| tile(column, row)).collect()).collect()
}

#[track_caller]
fn assert_refused(outcome: Result<Vec<Level>, String>, words: &[&str]) {
    let error = outcome.unwrap_err();
    assert!(words.iter().all(|word| error.contains(word)), "should name {words:?}: {error}");
}

#[test]
fn every_way_of_saving_gives_the_same_cave() {
    for path in fixtures(&["tmx", "tmj", "ldtk"]) {
        let corner = if path.to_str().unwrap().contains("-infinite.") { [-2, -20] } else { [0, 0] };
        // Only Tiled can flip a slope.
        let more = if path.extension() == Some("ldtk".as_ref()) { FALLING } else { "" };
        for level in
            [BY_NUMBER, BY_NAME].into_iter().flat_map(|it| load(&path, &format!("{it} {more}")).unwrap())
        {
            assert_eq!(
                (cave_at(&level, corner), level.map.tile()),
                (CAVE.map(String::from).into(), 8.0),
                "{path:?}"
            );
            assert_eq!(level.map.tiles().iter().filter(|tile| **tile != Tile::Empty).count(), 16);
        }
    }
    assert_eq!(
        load(&fixture("cave/Deep.ldtkl"), &format!("{BY_NUMBER} {FALLING}")).unwrap()[0].map.lines(),
        CAVE
    );
    assert_eq!(load(&fixture("rows.txt"), "").unwrap()[0].map.lines(), CAVE);
}

#[test]
fn each_painted_level_of_a_project_is_named() {
    let names = |file| {
        load(&fixture(file), "")
            .unwrap()
            .into_iter()
            .map(|it| it.name.rsplit_once(", ").unwrap().1.to_owned())
    };
    assert!(
        names("cave.ldtk").eq(["level Start", "level Deep"]) && names("worlds.ldtk").eq(["level Below/Deep"])
    );
}

#[test]
fn layers_and_tiles_say_what_is_solid() {
    for file in ["csv.tmx", "csv.tmj", "embedded.tmj"] {
        let lines = |options| load(&fixture(file), options).unwrap()[0].map.lines();
        assert_eq!(lines("--map-layer Cave/Walls --map-layer Ledges=platform")[..2], ["#..-.#", "###.##"]);
        assert_eq!(lines("--map-layer Walls --map-tiles solid=collides")[1], "#....#");
    }
}

#[test]
fn a_slope_turns_with_its_tile() {
    let flips: Vec<String> = (0..8_u32).map(|flips| (flips << 29 | 3).to_string()).collect();
    let map = format!(
        r#"{{"orientation":"orthogonal","tilewidth":8,"tileheight":8,
            "layers":[{{"name":"","type":"tilelayer","width":8,"height":1,"data":[{}]}}]}}"#,
        flips.join(",")
    );
    assert_eq!(load_text(&map, "--map-tiles rising=3").unwrap()[0].map.lines(), [r"//##\\##"]);
    assert_eq!(load_text(&map, "--map-tiles falling=3").unwrap()[0].map.lines(), [r"\##//##\"]);
}

#[test]
fn a_choice_that_is_missing_or_wrong_is_told_what_there_is() {
    for file in ["csv.tmx", "csv.tmj"] {
        for (options, cause) in [
            ("", "--map-layer"),
            ("--map-layer Wall", "no layer is named `Wall`"),
            ("--map-layer Walls --map-layer Legdes=platform", "no layer is named `Legdes`"),
            ("--map-layer Coins", "holds objects"),
        ] {
            assert_refused(load(&fixture(file), options), &[cause, "`Cave/Walls`, `Ledges`"]);
        }
        assert_refused(
            load(&fixture(file), "--map-layer Walls --map-tiles empty=leder"),
            &["`leder`", "`ladder`"],
        );
        assert_refused(
            load(&fixture(file), "--map-layer Walls --map-tiles empty=1-9"),
            &["no tile to collide with"],
        );
    }
    assert_refused(load(&fixture("csv.tmx"), "--map-tiles platfrom=2"), &["did you mean `platform`"]);
    assert_refused(
        load_text(text_of("csv.tmx").replace("Ledges", "walls"), "--map-layer WALLS"),
        &["2 layers"],
    );
}

#[test]
fn a_rule_that_names_no_tile_is_refused() {
    for (file, rule, named) in [
        ("csv.tmx", "platform=7", "the number 7; the chosen layers have `1`, `2`, `3`, `4`"),
        ("csv.tmj", "platform=2,8-10", "the number 8-10"),
        ("csv.tmx", "solid=0", "the number 0"),
        ("cave.ldtk", "solid=9", "the number 9"),
    ] {
        assert_refused(load(&fixture(file), &format!("--map-layer Walls --map-tiles {rule}")), &[named]);
    }
    assert_refused(load(&fixture("rows.txt"), "--map-tiles platform=4"), &["the number 4"]);
    assert_refused(load(&fixture("rows.txt"), "--map-tiles platform=_"), &["named `_`"]);
    assert!(load(&fixture("csv.tmx"), "--map-layer Walls --map-tiles empty=0,4-99").is_ok());
}

#[test]
fn a_tile_has_the_defaults_of_its_class_or_the_map_is_refused() {
    let xml = r#"<map version="1.10" orientation="orthogonal" tilewidth="8" tileheight="8"><tileset firstgid="1">
        <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
        <tile id="1" type="Wall"/>
        <tile id="2" type="Wall"><properties><property name="collides" type="bool" value="false"/></properties></tile>
        <tile id="3" class="Bush"/>
        </tileset><layer width="4" height="1"><data encoding="csv">1,2,3,4</data></layer></map>"#;
    let json = r#"{"version":"1.10","orientation":"orthogonal","tilewidth":8,"tileheight":8,
        "tilesets":[{"firstgid":1,"tiles":[{"id":0,"properties":[{"name":"collides","value":true}]},
            {"id":1,"type":"Wall"},{"id":2,"type":"Wall","properties":[{"name":"collides","value":false}]},
            {"id":3,"class":"Bush"}]}],
        "layers":[{"name":"","type":"tilelayer","width":4,"height":1,"data":[1,2,3,4]}]}"#;
    let project = r#"{"propertyTypes":[{"name":"Side","type":"enum","values":["left"]},
        {"name":"Wall","type":"class","members":[{"name":"collides","type":"bool","value":true}]},
        {"name":"Bush","type":"class","members":[{"name":"collides","type":"bool","value":false}]}]}"#;
    for content in [xml, json] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("maps/level");
        std::fs::create_dir(folder.path().join("maps")).unwrap();
        std::fs::write(&path, content).unwrap();
        let row = |options| load(&path, options).unwrap()[0].map.lines().concat();
        assert_refused(
            load(&path, "--map-tiles solid=collides"),
            &["`Wall`", "`collides`", ".tiled-project"],
        );
        assert_eq!(row("--map-tiles solid=Wall"), ".##.");
        assert_eq!(row("--map-tiles solid=collides,Wall --map-tiles empty=Bush"), "###.");
        std::fs::write(folder.path().join("game.tiled-project"), project).unwrap();
        assert_eq!(row("--map-tiles solid=collides"), "##..");
    }
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    for (file, from, to, cause) in [
        ("csv.tmx", "orthogonal", "isometric", "`isometric`"),
        ("csv.tmj", "orthogonal", "hexagonal", "`hexagonal`"),
        ("csv.tmx", "tileheight=\"8\"", "tileheight=\"4\"", "8 by 4"),
        ("csv.tmx", "1,2,2,0,4,1,\n", "", "`Cave/Walls`: it should have 6 by 4 tiles, but has 18"),
        ("csv.tmx", "1,2,2,", "1,x,2,", "`x`"),
        ("csv.tmx", "</map>", "", "ends too early"),
        ("csv.tmx", "</group>", "</layer>", "line 13"),
        ("zlib.tmx", "zlib", "lz4", "`lz4`"),
        ("zlib.tmx", "zlib", "gzip", "damaged"),
        ("csv.tmj", "\"layers\":[", "\"layers\":", "not valid JSON"),
        ("csv.tmj", "tilelayer", "Tilelayer", "unknown type `Tilelayer`"),
        ("blocks.tsx", "", "", "<tileset>"),
        ("cave.ldtk", "", "", "level Deep: cave/Deep.ldtkl: there is no such file"),
        ("cave.ldtk", "intGridCsv", "intGrid", "LDtk 0.8"),
        ("rows.txt", "#--..#", "#--.#", "line 2 has 5 tiles"),
        ("rows.txt", "#--..#", "#--P.#", "line 2, tile 4: unknown tile `P`"),
        ("rows.txt", "#....#", "1,0,1", "CSV"),
    ] {
        assert_refused(load_text(text_of(file).replace(from, to), "--map-layer Walls"), &["map ", cause]);
    }
    assert_refused(load_text(text_of("csv.tmx"), BY_NAME), &["blocks.tsx: there is no such file"]);
    assert!(load_text(text_of("csv.tmx"), BY_NUMBER).is_ok());
}

#[test]
fn rows_read_the_same_however_they_were_typed() {
    let clean = text_of("rows.txt");
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = [
        clean.replace('\n', "\r\n"),
        format!("\n\t{}", clean.replace('\n', " \n\n\t")),
        clean.replace('.', " "),
    ];
    for content in typed.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(load_text(content, "").unwrap()[0].map.lines(), CAVE);
    }
    let own = clean.replace('#', "1").replacen('.', "P", 1);
    assert_eq!(load_text(own, "--map-tiles solid=1 --map-tiles empty=P").unwrap()[0].map.lines(), CAVE);
    assert_eq!(load_text("  --\n\n####\n", "").unwrap()[0].map.lines(), ["..--", "....", "####"]);
}

#[test]
fn a_file_of_godot_is_told_what_plays_it() {
    let scene = "[gd_scene format=3]\n\n[node name=\"Level\" type=\"Node2D\"]\n";
    assert_refused(load_text(scene, ""), &["a Godot scene is no map format", "`hitproof godot "]);
    let tiles = "[gd_resource type=\"TileSet\" format=3]\n";
    assert_refused(load_text(tiles, ""), &["a Godot resource is no map format", "`hitproof godot SCENE`"]);
}

#[test]
fn a_file_that_would_fill_memory_is_refused() {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![0; 1 << 20]).unwrap();
    let bomb = base64::engine::general_purpose::STANDARD.encode(packer.finish().unwrap());
    let map = |inside: &str| {
        format!(r#"<map orientation="orthogonal" tilewidth="8" tileheight="8">{inside}</map>"#)
    };
    let layer = |side: u32| {
        map(&format!(
            r#"<layer width="{side}" height="{side}"><data encoding="base64" compression="zlib">{bomb}</data></layer>"#
        ))
    };
    let chunk = |at: i32| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>"#);
    let groups = r#"{"name":"g","type":"group","layers":["#.repeat(5000) + &"]}".repeat(5000);
    for (content, cause) in [
        (layer(4), "but has more"),
        (layer(u32::MAX), "limit of 16,777,216 tiles"),
        (
            map(&format!("<layer><data>{}{}</data></layer>", chunk(i32::MIN), chunk(i32::MAX))),
            "limit of 16,777,216 tiles",
        ),
        (map(&"<group>".repeat(100_000)), "nested past the limit"),
        (map(&"<layer/>".repeat(2000)), "limit of 1000 layers"),
        (
            format!(r#"{{"orientation":"orthogonal","tilewidth":8,"tileheight":8,"layers":[{groups}]}}"#),
            "nested past the limit",
        ),
        (format!("<!DOCTYPE map [<!ENTITY a 'b'>]>{}", map("<layer name='&a;'/>")), "not valid XML"),
        (format!("# #{}{}#", "#".repeat(5000), "\n".repeat(5000)), "limit of 16,777,216 tiles"),
    ] {
        assert_refused(load_text(content, ""), &[cause]);
    }
}

#[test]
fn no_damage_to_a_file_makes_the_reader_panic() {
    for (path, index) in fixtures(&["tmx", "tmj", "ldtk", "txt"]).iter().zip(0..) {
        let (clean, mut random) = (std::fs::read(path).unwrap(), Random::new(0, index));
        for _ in 0..150 {
            let mut bytes = clean.clone();
            let (at, from) = (random.index(bytes.len()), random.index(bytes.len()));
            match random.below(3) {
                0 => bytes[at] = random.bits() as u8,
                1 => drop(bytes.drain(at..(at + from % 40).min(clean.len()))),
                _ => drop(bytes.splice(at..at, clean[from..].iter().take(1 + at % 9).copied())),
            }
            fuzz(&bytes);
        }
    }
}
