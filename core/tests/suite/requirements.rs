use std::path::Path;

const MAP: &str = include_str!("../../../docs/reference/rfc-0007.md");

#[test]
fn every_row_of_the_rfc_map_names_tests_that_exist() {
    let rows: Vec<&str> = MAP.lines().filter(|line| line.starts_with("| ") && !line.ends_with("| test |")).collect();
    assert!(rows.len() > 30);
    for row in rows {
        let last_cell = row.rsplit('|').nth(1).unwrap();
        let tests: Vec<&str> = last_cell.split('`').skip(1).step_by(2).collect();
        assert!(!tests.is_empty(), "{row}");
        for test in tests {
            let (module, name) = test.rsplit_once("::").unwrap();
            let file =
                Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite").join(module.replace("::", "/") + ".rs");
            assert!(std::fs::read_to_string(file).unwrap().contains(&format!("fn {name}(")), "{test}");
        }
    }
}
