// Readies the process for a shortage of memory.
#pragma once

// Under a cap on address space, keeps threads from reserving what they will never use.
void fit_address_space(void);

// libarchive ends the process when some of its allocations fail, with the status of a failed
// check. Between these two calls, that becomes the status and the message of any lack of memory.
void expect_no_exit(void);
void allow_exit(void);
