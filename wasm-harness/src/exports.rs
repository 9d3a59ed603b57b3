//! The harness's job as the plain C exports `isostep_job_reserve`, `isostep_job_run` and `isostep_job_reply`.

isostep_game::export!(|request| isostep_job::answer(request, |_| {}));
