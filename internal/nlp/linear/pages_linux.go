package linear

import (
	"os"
	"syscall"
	"unsafe"
)

// preferHugePages asks the kernel to back a table that is not yet filled with huge
// pages. Its rows are read at random, and with small pages most of the time goes
// on finding them. It is only advice, so a refusal is no error.
func preferHugePages(table []byte) {
	page := os.Getpagesize()
	if skip := page - int(uintptr(unsafe.Pointer(unsafe.SliceData(table)))%uintptr(page)); len(table) > skip+page {
		whole := table[skip:][:(len(table)-skip)/page*page]
		_ = syscall.Madvise(whole, syscall.MADV_HUGEPAGE)
		_ = syscall.Madvise(whole, syscall.MADV_DONTNEED) // drops any small pages from earlier use
	}
}
