package film

// mayAnswerWithJob is for a read that analyses a file.
const mayAnswerWithJob = " For a long file the answer may be only a `job_id`, whose result is the same."

// mayNeedRetry is for an edit that analyses sound first.
const mayNeedRetry = " If a long file is still being analysed, the error names a job; call again when that is done."
