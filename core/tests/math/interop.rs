use isostep::{Vec2, fx};

const POINT: Vec2 = Vec2::new(fx!(1.5), fx!(-1000.25));

#[cfg(feature = "glam")]
#[test]
fn glam_vectors_convert_both_ways() {
    assert_eq!(glam::Vec2::from(POINT), glam::vec2(1.5, -1000.25));
    assert_eq!(Vec2::try_from(glam::DVec2::from(POINT)), Ok(POINT));
    assert_eq!(Vec2::from(glam::ivec2(3, -4)), Vec2::from((3, -4)));
    assert!([f32::NAN, f32::INFINITY, 3e9].iter().all(|&y| Vec2::try_from(glam::vec2(0.0, y)).is_err()));
}

#[cfg(feature = "mint")]
#[test]
fn mint_vectors_convert_both_ways() {
    assert_eq!(mint::Point2::<f32>::from(POINT), mint::Point2 { x: 1.5, y: -1000.25 });
    assert_eq!(Vec2::try_from(mint::Vector2::<f64>::from(POINT)), Ok(POINT));
    assert!(Vec2::try_from(mint::Vector2 { x: f64::NAN, y: 0.0 }).is_err());
}
