use super::*;
use crate::util::random;

/// The file as we would write it, less its line breaks and `CA`.
fn rewritten(bytes: &[u8]) -> String {
    Collection::read(bytes)
        .unwrap()
        .to_string()
        .replace('\n', "")
        .replace("CA[UTF-8]", "")
}

#[test]
fn slips_of_real_programs_are_mended() {
    for (text, mended) in [
        ("(;US[a[3d]])", "(;US[a[3d\\]])"),
        ("(;C[a [1k]: hi];B[aa])", "(;C[a [1k\\]: hi];B[aa])"),
        (
            "(;C[ok (says Lee [9p]) I think];B[aa])",
            "(;C[ok (says Lee [9p\\]) I think];B[aa])",
        ),
        (
            "(;C[see [a] and [b]];B[aa])",
            "(;C[see [a\\] and [b\\]];B[aa])",
        ),
        (
            "(;C[[a][b]]N[so [c] And [d]])",
            "(;C[[a\\][b\\]]N[so [c\\] And [d\\]])",
        ),
        (
            "(;C[a [b]B[aa]N[[c]) next: (;C[[d] W [bb];B[cc])",
            "(;C[a [b]B[aa]N[[c])(;C[[d]W[bb];B[cc])",
        ),
        ("(;x4W[a]my_Key[b])", "(;X4W[a]MY_KEY[b])"),
        ("(;;B[];W[];B[aa])", "(;;B[];W[];B[aa])"),
        (
            "From: me (today)\r\n( ; SiZe [9] AB[aa] AB[bb] )\u{1a}",
            "(;SZ[9]AB[aa][bb])",
        ),
        (
            "(TE[x];B[aa](W[bb])(;W[cc];b[dd]))(;)",
            "(;TE[x];B[aa](;W[bb])(;W[cc];B[dd]))(;)",
        ),
    ] {
        assert_eq!(rewritten(text.as_bytes()), mended);
    }
}

#[test]
fn legacy_encodings_are_found_without_ca() {
    for (encoding, text) in [
        (
            encoding_rs::SHIFT_JIS,
            "(;PB[本因坊の対局表]C[黒の勝ちです。ゾーン];B[aa])",
        ),
        // The detector takes this for Windows-1252, in which the name would swallow the first move.
        (encoding_rs::SHIFT_JIS, "(;SZ[9]PB[表];B[aa];W[bb])"),
        (encoding_rs::GBK, "(;C[黑先，这是一个死活问题];B[aa])"),
        (encoding_rs::WINDOWS_1252, "(;PB[René];B[aa]C[olé];W[bb])"),
    ] {
        assert_eq!(rewritten(&encoding.encode(text).0), text);
    }
}

#[test]
fn each_game_of_a_collection_has_its_own_encoding() {
    let games = [
        (
            encoding_rs::WINDOWS_1252,
            "CA[ISO-8859-1]",
            "SZ[9]PC[Café Zürich]",
        ),
        (encoding_rs::UTF_8, "CA[UTF-8]", "SZ[9]PC[囲碁]C[très bon]"),
        (
            encoding_rs::SHIFT_JIS,
            "CA[Shift_JIS]",
            "PB[本因坊の対局表]",
        ),
        (encoding_rs::UTF_8, "", "GM[1]PB[이세돌]"),
        (encoding_rs::GBK, "", "FF[4]C[黑先，这是一个死活问题]"),
    ];
    let bytes = games
        .map(|(encoding, named, root)| encoding.encode(&format!("(;{named}{root})\n")).0.to_vec());
    assert_eq!(
        rewritten(&bytes.concat()),
        games.map(|(.., root)| format!("(;{root})")).concat()
    );
}

#[test]
fn a_stray_bracket_never_drops_moves_in_silence() {
    let game = "(;SZ[9];B[aa]C[x];W[bb](;B[cc];W[dd])(;B[ee]))";
    for at in game
        .match_indices([']', ')'])
        .map(|(at, _)| at + 1)
        .filter(|&at| game[at..].contains(';'))
    {
        let damaged = format!("{}){}", &game[..at], &game[at..]);
        assert!(Collection::read(damaged.as_bytes()).is_err(), "{damaged}");
    }
    assert!(Collection::read(b"(;B[aa]C[ha :]) fun];W[bb])").is_err());
    assert_eq!(rewritten(format!("{game}) See [1].").as_bytes()), game);
}

#[test]
fn text_between_nodes_is_passed_over_with_a_warning() {
    let game = "(;SZ[9];B[aa]C[x];W[bb](;B[cc];W[dd])(;B[ee]))";
    for stray in ["\n---\n", " Page 2 (of 3) ", "> ", "\u{1a}"] {
        for (at, _) in game.match_indices([';', '(', ')']).skip(2) {
            let spoiled = format!("{}{stray}{}", &game[..at], &game[at..]);
            assert_eq!(rewritten(spoiled.as_bytes()), game, "{spoiled}");
            let tree = Collection::read(spoiled.as_bytes()).unwrap();
            let warning = tree.stray_text_warning(tree.roots[0]).expect(&spoiled);
            assert!(warning.cause.contains("passed over"), "{warning}");
        }
    }
}

#[test]
fn a_damaged_move_is_not_taken_for_stray_text() {
    for node in [
        ";Wbb",
        ";W bb]",
        ";[bb]",
        ";W-[bb]",
        "-- W[bb]",
        "C[a] b; c]",
    ] {
        let damaged = format!("(;B[aa]{node};B[cc])");
        assert!(Collection::read(damaged.as_bytes()).is_err(), "{damaged}");
    }
}

#[test]
fn errors_have_a_place() {
    let place = |text: &str| {
        Collection::read(text.as_bytes())
            .unwrap_err()
            .line_and_column()
    };
    assert_eq!(place("(;B[aa]\n;W[bb"), Some((2, 3)));
    assert_eq!(place("(;B[aa]\n;W[bb]"), Some((2, 7)));
    assert_eq!(place("(;B[aa]) ;W[bb])"), Some((1, 10)));
    assert_eq!(place("(;B[aa] ?])"), Some((1, 9)));
    assert_eq!(place(""), Some((1, 1)));
}

#[test]
fn deep_nesting_overflows_nothing() {
    let text = "(;B[aa](;W[bb])".repeat(100_000) + "(;B[cc])" + &")".repeat(100_000);
    assert_eq!(rewritten(text.as_bytes()), text);
}

#[test]
fn any_text_survives_a_round_trip() {
    let mut tree = Collection::default();
    let root = tree.add(None);
    let text = "a]b\\ [c:d];B[aa])\\\n日本\\";
    tree[root].set("C", text);
    let again = Collection::read(tree.to_string().as_bytes()).unwrap();
    assert_eq!(again[again.roots[0]].text("C").unwrap(), text);
}

#[test]
fn fuzzed_files_are_refused_with_a_place_or_rewritten_to_a_fixed_point() {
    let pieces: [&[u8]; 16] = [
        b"(;",
        b"(",
        b")",
        b")",
        b";",
        b"B[aa]",
        b"C[",
        b"]",
        b"]",
        b"[",
        b"\\",
        b"\r",
        b"Az",
        b"\x95",
        b"CA[gbk]",
        "é".as_bytes(),
    ];
    let mut rng = random::seeded(6);
    let mut accepted = 0;
    for _ in 0..30_000 {
        let middle = (0..random::below(&mut rng, 10))
            .flat_map(|_| pieces[random::below(&mut rng, 16)].to_vec());
        let bytes: Vec<u8> = b"(;"
            .iter()
            .copied()
            .chain(middle.collect::<Vec<_>>())
            .chain(*b")")
            .collect();
        match Collection::read(&bytes).map(|tree| tree.to_string()) {
            Ok(once) => {
                assert_eq!(Collection::read(once.as_bytes()).unwrap().to_string(), once);
                accepted += 1;
            }
            Err(error) => assert!(error.line_and_column().is_some()),
        }
    }
    assert!(accepted > 3000);
}
