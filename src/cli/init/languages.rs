//! Each language's files and commands.

use clap::ValueEnum;

use super::stubs::{self, Stub};
use crate::contract::SuiteName;

macro_rules! source {
    ($path:literal) => {
        include_str!(concat!("../../../adapters/", $path))
    };
}

pub(super) const LOVE_HEADER: &str = concat!(source!("init/love.lua"), source!("init/files.lua"));
pub(super) const LOVE_ENDING: &str = "os.exit(0) -- Or LÖVE would go on to its main loop.\n";

const NODE_SETUP: &str = "- uses: actions/setup-node@v7\n  with:\n    node-version: lts/*";
const GODOT_SETUP: &str = "\
- name: Install Godot
  env:
    VERSION: 4.6.3-stable
  run: |
    name=Godot_v${VERSION}_linux.x86_64
    curl -fsSLO \"https://github.com/godotengine/godot/releases/download/$VERSION/$name.zip\"
    unzip -q \"$name.zip\" && sudo mv \"$name\" /usr/local/bin/godot
- run: godot --headless --import";
const RUST_MANIFEST: &str = "\
[package]
name = \"adapter\"
edition = \"2024\"

[workspace]

[dependencies]
serde_json = { version = \"1\", features = [\"float_roundtrip\"] }
";

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Language {
    Python,
    #[value(alias = "js")]
    Javascript,
    #[value(alias = "ts")]
    Typescript,
    Lua,
    #[value(aliases = ["löve", "love2d"])]
    Love,
    C,
    #[value(aliases = ["c#", "cs", "dotnet"])]
    Csharp,
    #[value(alias = "godot3")]
    Gdscript,
    #[value(aliases = ["godot", "gdscript4"])]
    Godot4,
    Rust,
}

/// Where a part of a starter goes, and what it needs around it to stand alone.
pub(super) struct File {
    pub path: &'static str,
    pub opening: &'static str,
    pub ending: &'static str,
}

impl File {
    const fn at(path: &'static str) -> Self {
        Self { path, opening: "", ending: "" }
    }
}

/// What a language has for the suite `play`.
#[derive(Clone, Copy)]
pub(super) enum Play {
    /// The sources of the user's example, and of the code that answers turns.
    Driver { game: &'static str, turns: &'static str },
    /// No driver, but this advice.
    Instead(&'static str),
}

const RECORDINGS: Play = Play::Instead(
    "Write each frame of your game to a recording, and judge that with `hitproof trace`; see docs/traces.md",
);

pub(super) struct Starter {
    /// What begins a comment.
    pub comment: &'static str,
    /// A working adapter for every suite that has an example, with the user's part marked.
    pub source: &'static str,
    /// `init` makes one file of the user's part,
    pub yours: File,
    /// and one of the rest: from `code_starts` on, with `import` in place of that part.
    pub protocol: File,
    pub code_starts: &'static str,
    pub import: &'static str,
    pub stub: fn(&SuiteName) -> Stub,
    pub play: Play,
    /// Further files: the path, the text and the purpose.
    pub more: &'static [(&'static str, &'static str, &'static str)],
    /// The steps that install the language in CI, and the command that builds the adapter.
    pub ci_setup: &'static str,
    pub prepare: Option<&'static str>,
    pub command: &'static str,
}

const PYTHON: Starter = Starter {
    comment: "#",
    source: source!("starter.py"),
    yours: File {
        opening: "from __future__ import annotations\n\nfrom typing import Any\n\n",
        ..File::at("hitproof_suites.py")
    },
    protocol: File::at("hitproof_adapter.py"),
    code_starts: "from __future__",
    import: "from hitproof_suites import CAN, FORM, NAME, NUMBER, SUITES\n",
    stub: stubs::python,
    play: Play::Driver { game: source!("play/play.py"), turns: source!("play/play.py") },
    more: &[],
    ci_setup: "- uses: actions/setup-python@v7\n  with:\n    python-version: 3.x",
    prepare: None,
    command: if cfg!(windows) { "python hitproof_adapter.py" } else { "python3 hitproof_adapter.py" },
};

const JAVASCRIPT: Starter = Starter {
    comment: "//",
    source: source!("starter.js"),
    yours: File {
        ending: "\nexport { CAN, FORM, NAME, NUMBER, SUITES };\n",
        ..File::at("hitproof_suites.mjs")
    },
    protocol: File::at("hitproof_adapter.mjs"),
    code_starts: "// YOUR PART BEGINS",
    import: "import { CAN, FORM, NAME, NUMBER, SUITES } from \"./hitproof_suites.mjs\";\n",
    stub: stubs::javascript,
    play: Play::Driver { game: source!("play/play.js"), turns: source!("play/play.js") },
    ci_setup: NODE_SETUP,
    command: "node hitproof_adapter.mjs",
    ..PYTHON
};

const TYPESCRIPT: Starter = Starter {
    source: source!("starter.ts"),
    yours: File { path: "hitproof_suites.ts", ..JAVASCRIPT.yours },
    protocol: File::at("hitproof_adapter.ts"),
    code_starts: "import { createInterface }",
    import: "import { CAN, FORM, NAME, NUMBER, SUITES } from \"./hitproof_suites.js\";\n",
    stub: stubs::typescript,
    play: Play::Driver { game: source!("play/play.ts"), turns: source!("play/play.ts") },
    prepare: Some("npm install --save-dev tsx @types/node"),
    command: "npx tsx hitproof_adapter.ts",
    ..JAVASCRIPT
};

const LUA: Starter = Starter {
    comment: "--",
    source: source!("starter.lua"),
    yours: File { ending: "\nreturn NAME, NUMBER, FORM, CAN, suites\n", ..File::at("hitproof_suites.lua") },
    protocol: File::at("hitproof_adapter.lua"),
    code_starts: "-- YOUR PART BEGINS",
    import: "local NAME, NUMBER, FORM, CAN, suites = dofile(\"hitproof_suites.lua\")\n",
    stub: stubs::lua,
    play: Play::Driver { game: source!("play/play.lua"), turns: source!("play/play.lua") },
    ci_setup: "- run: sudo apt-get update && sudo apt-get install -y lua5.4",
    command: "lua hitproof_adapter.lua",
    ..PYTHON
};

const LOVE: Starter = Starter {
    yours: File { path: "hitproof/suites.lua", ..LUA.yours },
    protocol: File { ending: LOVE_ENDING, ..File::at("hitproof/main.lua") },
    import: concat!(
        "local load_yours = assert(love.filesystem.load(\"suites.lua\"))\n\n",
        source!("init/files.lua"),
        "local NAME, NUMBER, FORM, CAN, suites = load_yours()\n"
    ),
    play: Play::Driver { game: source!("play/love.lua"), turns: source!("play/play.lua") },
    more: &[("hitproof/conf.lua", source!("init/conf.lua"), "turns off the window")],
    ci_setup: "- run: sudo apt-get update && sudo apt-get install -y love",
    command: if cfg!(windows) { "lovec hitproof" } else { "love hitproof" },
    ..LUA
};

const C: Starter = Starter {
    comment: "//",
    source: source!("starter.c"),
    yours: File {
        opening: "/* hitproof_adapter.c includes this file. */\n\n",
        ..File::at("hitproof_suites.h")
    },
    protocol: File::at("hitproof_adapter.c"),
    code_starts: "#include <cjson",
    import: "#include \"hitproof_suites.h\"\n",
    stub: stubs::c,
    play: RECORDINGS,
    ci_setup: "- run: sudo apt-get update && sudo apt-get install -y libcjson-dev",
    prepare: Some("cc -O2 -o hitproof_adapter hitproof_adapter.c -lcjson -lm"),
    command: "./hitproof_adapter",
    ..PYTHON
};

const CSHARP: Starter = Starter {
    comment: "//",
    source: source!("starter.cs"),
    yours: File {
        path: "hitproof/Suites.cs",
        opening: "// Adapter.csproj says how to reach your code.\n\nstatic partial class Adapter\n{\n",
        ending: "}\n",
    },
    protocol: File::at("hitproof/Adapter.cs"),
    code_starts: "using System.Reflection",
    import: "",
    stub: stubs::csharp,
    play: Play::Driver { game: source!("play/play.cs"), turns: source!("play/play.cs") },
    more: &[(
        "hitproof/Adapter.csproj",
        source!("init/Adapter.csproj"),
        "name your code here; MonoGame and Unity too",
    )],
    ci_setup: "- uses: actions/setup-dotnet@v5\n  with:\n    dotnet-version: 10.x",
    prepare: Some("dotnet build hitproof -c Release -o hitproof/bin"),
    command: "dotnet hitproof/bin/Adapter.dll",
};

const GODOT_3: Starter = Starter {
    source: source!("starter.gd"),
    yours: File { opening: "extends SceneTree\n\n", ..File::at("hitproof_suites.gd") },
    protocol: File { opening: "extends \"hitproof_suites.gd\"\n", ..File::at("hitproof_adapter.gd") },
    code_starts: "# YOUR PART BEGINS",
    import: "",
    stub: stubs::godot3,
    play: RECORDINGS,
    ci_setup: "- run: sudo apt-get update && sudo apt-get install -y godot3-server",
    command: "godot3-server --script hitproof_adapter.gd",
    ..PYTHON
};

const GODOT_4: Starter = Starter {
    source: source!("starter.godot4.gd"),
    yours: File { opening: concat!("extends Node\n\n", source!("init/warnings.gd"), "\n"), ..GODOT_3.yours },
    protocol: File {
        opening: concat!("extends SceneTree\n\n", source!("init/warnings.gd"), "\n"),
        ..GODOT_3.protocol
    },
    import: "const YOUR_FILE: String = \"hitproof_suites.gd\"\n",
    stub: stubs::godot4,
    play: Play::Instead("None is needed: run `hitproof godot` in the project's folder"),
    ci_setup: GODOT_SETUP,
    command: "godot --headless --script hitproof_adapter.gd",
    ..GODOT_3
};

const RUST: Starter = Starter {
    comment: "//",
    source: source!("starter.rs"),
    yours: File {
        opening: "// main.rs includes this file. Rust code can also call the hitproof library from a test.\n\n",
        ..File::at("hitproof/src/suites.rs")
    },
    protocol: File::at("hitproof/src/main.rs"),
    code_starts: "use std::io",
    import: "include!(\"suites.rs\");\n",
    stub: stubs::rust,
    play: Play::Instead("Call `hitproof::play` from a test; see docs/rust.md"),
    more: &[("hitproof/Cargo.toml", RUST_MANIFEST, "name your crate here")],
    ci_setup: "",
    prepare: Some("cargo build --release --manifest-path hitproof/Cargo.toml --target-dir hitproof/target"),
    command: "hitproof/target/release/adapter",
};

impl Language {
    pub fn starter(self) -> Starter {
        match self {
            Self::Python => PYTHON,
            Self::Javascript => JAVASCRIPT,
            Self::Typescript => TYPESCRIPT,
            Self::Lua => LUA,
            Self::Love => LOVE,
            Self::C => C,
            Self::Csharp => CSHARP,
            Self::Gdscript => GODOT_3,
            Self::Godot4 => GODOT_4,
            Self::Rust => RUST,
        }
    }
}
