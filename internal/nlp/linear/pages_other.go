//go:build !linux

package linear

func preferHugePages([]byte) {}
