//! Every way of writing a collection gives the same levels.

use super::{column, results, sokoban, CORRIDOR, SMALL};

fn assert_reads_as_small(form: &str, input: impl AsRef<[u8]>) {
    let run = sokoban(&["show", "-"], input);
    let board = run.stdout.split_once('\n').map(|(_, board)| board);
    assert_eq!(
        (run.code, board),
        (0, Some(SMALL)),
        "{form}: {}",
        run.stderr
    );
}

fn each_row(rewrite: impl Fn(&str) -> String) -> String {
    SMALL.lines().map(rewrite).collect()
}

fn titles(input: &str) -> Vec<String> {
    let results = results(&[], input.replace("BOARD\n", CORRIDOR));
    assert!(column(&results, "status")
        .iter()
        .all(|status| status == "solved"));
    column(&results, "title")
}

#[test]
fn spellings_of_a_board() {
    let forms = [
        ("dashes", SMALL.replace(' ', "-")),
        ("underscores", SMALL.replace(' ', "_")),
        ("letters", SMALL.replace('@', "p").replace('$', "b")),
        ("dialect", SMALL.replace('.', "*")),
        ("ruler", format!("xxxxxxxx\n{}", SMALL.replace('.', "*"))),
        (
            "run lengths",
            "2-6#|2-#4-#|3#3$-#|#@-$2.-#|#-$3.2#|2(2#)2-#|3-2(2(#))".into(),
        ),
        ("a bar on each line", SMALL.replace('\n', "|\n")),
        (
            "comments beside rows",
            each_row(|row| format!("{row} ; #@\n")),
        ),
    ];
    for (form, text) in forms {
        assert_reads_as_small(form, text);
    }
}

#[test]
fn files_as_people_save_and_paste_them() {
    let forms = [
        ("CRLF", SMALL.replace('\n', "\r\n")),
        ("CR", SMALL.replace('\n', "\r")),
        ("BOM", format!("\u{feff}{SMALL}")),
        ("no final newline", SMALL.trim_end().into()),
        ("margin", each_row(|row| format!("\t {row} \t\n"))),
        ("double spacing", SMALL.replace('\n', "\n\n")),
        ("no-break spaces", SMALL.replace(' ', "\u{a0}")),
        ("Markdown", format!("# Level #1\n```\n{SMALL}```\n")),
        ("rules", format!("#########\n\n-----\n{SMALL}-----\n")),
        (
            "banner",
            format!("###########\n# Level 1 #\n###########\n\n{SMALL}"),
        ),
        ("mail", each_row(|row| format!("> {row}\n"))),
        (
            "pre",
            format!("<html><h1>One</h1><pre>{SMALL}</pre></html>"),
        ),
        ("br", each_row(|row| row.replace(' ', "&nbsp;") + "<br>")),
        ("br and newline", each_row(|row| format!("{row}<br />\n"))),
        (
            "drawing in a comment",
            format!("{SMALL}Comment:\n{CORRIDOR}Comment-End:\n"),
        ),
    ];
    for (form, text) in forms {
        assert_reads_as_small(form, text);
    }
}

#[test]
fn a_tab_goes_to_the_next_multiple_of_eight_columns() {
    let results = results(&[], "###########\n#@\t$.#\n###########\n");
    assert_eq!(column(&results, "solution"), ["rrrrrrR"]);
}

#[test]
fn encodings() {
    let text = format!("; Café\n{CORRIDOR}");
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let marked = format!("\u{feff}{text}");
    let files: [Vec<u8>; 6] = [
        text.clone().into_bytes(),
        text.chars().map(|symbol| symbol as u8).collect(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
    ];
    for file in files {
        assert_eq!(column(&results(&[], file), "title"), ["Café"]);
    }
}

#[test]
fn empty_rows_stay_inside_a_board_but_not_after_it() {
    let run = sokoban(&["show", "-"], format!(" ###\n_\n{CORRIDOR}---\n"));
    assert_eq!(run.stdout, format!("Level 1\n ###\n-\n{CORRIDOR}"));
}

#[test]
fn a_title_is_the_last_text_before_a_board() {
    let file =
        "My set\n\n; One\nBOARD\n\nBOARD\n\nTwo\n-\t-\n\n:: remark\nBOARD\n\n#3\nAuthor: Ann\nBOARD\n";
    assert_eq!(titles(file), ["One", "", "Two", "#3"]);
}

#[test]
fn a_title_line_after_a_board_wins() {
    let file = "Title: Set\n\n; 1\nBOARD\nTitle: A\n\nBOARD\n\ntitle: B\n\nBOARD\nTITLE: C\nBOARD\nTitle: D\n";
    assert_eq!(titles(file), ["A", "B", "C", "D"]);
}

#[test]
fn title_lines_may_stand_above_their_boards() {
    for file in [
        "Title: A\nBOARD\n\nTitle: B\nBOARD\n",
        "Title: A\n\nBOARD\n\nTitle: B\n\nBOARD\n",
        "Title: A\nBOARD\nTitle: B\nBOARD\n",
    ] {
        assert_eq!(titles(file), ["A", "B"], "{file}");
    }
}

#[test]
fn titles_may_stand_under_their_boards() {
    for file in [
        "BOARD\n; Hall\n\nBOARD\n; Cellar\n",
        "BOARD\nHall\nBOARD\nCellar",
        "BOARD\n\n; Hall\n\nBOARD\n\n; Cellar\n",
        "My set\n\nBOARD\n; Hall\n; by Ann\n\nSolution\nR\n\nBOARD\n; Cellar\n",
        "; Hall\nBOARD\n; A remark\n\n; Cellar\nBOARD\n; Another\n",
    ] {
        assert_eq!(titles(file), ["Hall", "Cellar"], "{file}");
    }
    assert_eq!(titles("BOARD\n; Hall\n\nBOARD\n"), ["Hall", ""]);
    assert_eq!(titles("BOARD\nAttempt 1\nl\n"), [""]);
}

#[test]
fn a_credit_line_is_no_title() {
    let file = "; Morning walk\n; by the author\nBOARD\n\n;LEVEL 2\n;AUTHOR the author\nBOARD\n\n\
                By the river\n\n// 2003, copyright Ann\nBOARD\n";
    assert_eq!(titles(file), ["Morning walk", "LEVEL 2", "By the river"]);
}

#[test]
fn the_last_line_of_a_paragraph_is_no_title() {
    let file = "These are small,\nand easy.\n\nBOARD\n\n; 2\n; Mind the\n; corner.\nBOARD\n\n\
                Note: it is\nthe last.\n\nBOARD\n";
    assert_eq!(titles(file), ["", "2", ""]);
}

#[test]
fn moves_are_no_title_but_a_title_may_look_like_them() {
    let file = "Lulu\nBOARD\nSolution\nR\n\nBOARD\n\nDull\n\nBOARD\n\nNo solution?\nBOARD\n";
    assert_eq!(titles(file), ["Lulu", "", "Dull", "No solution?"]);
}

#[test]
fn slc_with_a_doctype_entities_and_comments() {
    let rows = each_row(|row| format!("  <L>{}</L>\r\n", row.replace('$', "&#36;")));
    let file = format!(
        "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\r\n\
         <!DOCTYPE SokobanLevels SYSTEM \"SokobanLev.dtd\">\r\n\
         <SokobanLevels><Title>Set</Title><!-- <Level><L>#</L></Level> -->\r\n\
         <LevelCollection><Level Width='8' Id = 'A &#x26; B > &quot;é'>{rows}</Level>\
         </LevelCollection></SokobanLevels>"
    );
    let latin1: Vec<u8> = file.chars().map(|symbol| symbol as u8).collect();
    assert_reads_as_small("SLC", &latin1);
    assert_eq!(column(&results(&[], latin1), "title"), ["A & B > \"é"]);
}

#[test]
fn slc_that_is_cut_short_keeps_its_whole_levels_and_says_so() {
    let start =
        "<SokobanLevels>\n<LevelCollection>\n<Level><L>5#</L><L>#@$.#</L><L>5#</L></Level>\n";
    let cuts = [
        ("<Level><L>##", "line 4: <Level> has no </Level>"),
        ("<Lev", "line 2: <LevelCollection> has no end tag"),
    ];
    for (cut, error) in cuts {
        let results = results(&[], format!("{start}{cut}"));
        assert_eq!(column(&results, "status"), ["solved", "invalid"]);
        let expected = format!("level 2, {error}; is the file cut short?");
        assert_eq!(column(&results, "error")[1], expected);
    }
}

#[test]
fn a_file_without_levels_is_an_error() {
    for input in ["", "\n\n", "Dear reader,\n#######\n", "\0\x01\x02"] {
        let run = sokoban(&["solve"], input);
        assert_eq!((run.code, &*run.stdout), (2, ""));
        assert!(run.stderr.contains("standard input: no level found"));
    }
}
