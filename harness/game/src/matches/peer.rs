pub fn take_turn<G>(_: &[u8]) -> crate::Result<String> {
    todo!()
}
