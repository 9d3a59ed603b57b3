isostep_game::main!(bevy_isostep::Simulation<sumo::Sumo>);
