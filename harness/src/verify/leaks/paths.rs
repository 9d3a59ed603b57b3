//! The paths of a view's fields, such as `collections.players.*.hand`.

use crate::engine::schedule::Stay;

/// The path with `*` for each part that varies from one moment to the next: a player, an index or an entity's id.
pub fn general(path: &str, players: &[Stay]) -> String {
    let parts = path.split('.').enumerate().map(|(index, part)| {
        let varies = (index == 2 && path.starts_with("collections."))
            || part.parse::<i64>().is_ok()
            || players.iter().any(|stay| stay.name == part);
        if varies { "*" } else { part }
    });
    Vec::from_iter(parts).join(".")
}

/// Whether the pattern names this field, or one that holds it.
pub fn covers(pattern: &str, path: &str) -> bool {
    let mut parts = path.split('.');
    pattern.split('.').all(|wanted| parts.next().is_some_and(|part| wanted == "*" || wanted == part))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::schedule::schedule;

    #[test]
    fn a_pattern_covers_whole_parts_and_what_is_inside_them() {
        for (pattern, expected) in [
            ("state.ships", true),
            ("state.*.ann.x", true),
            ("state.ship", false),
            ("state.ships.ann.x.y", false),
        ] {
            assert_eq!(covers(pattern, "state.ships.ann.x"), expected, "{pattern}");
        }
    }

    #[test]
    fn players_indices_and_entities_become_stars() {
        assert_eq!(general("state.ships.bob.guns.0.heat", &schedule(3)), "state.ships.*.guns.*.heat");
        assert_eq!(general("collections.mines.k3j2h1aa.owner", &schedule(3)), "collections.mines.*.owner");
    }
}
