use isostep::{Event, EventKind};

pub fn event_type(event: &Event) -> &'static str {
    match event.kind {
        EventKind::ContactBegin => "contactBegin",
        EventKind::ContactEnd => "contactEnd",
        EventKind::SensorBegin => "sensorBegin",
        EventKind::SensorEnd => "sensorEnd",
        EventKind::Hit => "hit",
        other => panic!("no case knows {other:?}"),
    }
}
