// Package wordlist turns readable lists of words into lookup tables.
package wordlist

import (
	"regexp"
	"strings"
)

// Set returns the set of the words in a list separated by white space.
func Set(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// Groups maps each word to the first word of its group. Groups are separated by
// commas, and their words by white space.
func Groups(list string) map[string]string {
	first := map[string]string{}
	for group := range strings.SplitSeq(list, ",") {
		words := strings.Fields(group)
		for _, word := range words {
			first[word] = words[0]
		}
	}
	return first
}

// Pairs is a symmetric relation between words.
type Pairs map[string][]string

// NewPairs reads entries such as "above|over/below|under", separated by white
// space: each word before the slash is paired with each word after it.
func NewPairs(list string) Pairs {
	pairs := Pairs{}
	for entry := range strings.FieldsSeq(list) {
		left, right, _ := strings.Cut(entry, "/")
		for a := range strings.SplitSeq(left, "|") {
			for b := range strings.SplitSeq(right, "|") {
				pairs[a], pairs[b] = append(pairs[a], b), append(pairs[b], a)
			}
		}
	}
	return pairs
}

// File holds named lists. In its text, a line such as "[name]" starts a list, and "# " starts a comment.
type File map[string]string

// Parse reads a file's text.
func Parse(text string) File {
	file, name := File{}, ""
	for line := range strings.Lines(text) {
		if heading := headingLine.FindStringSubmatch(line); heading != nil {
			name = heading[1]
		} else if !strings.HasPrefix(line, "# ") {
			file[name] += line
		}
	}
	return file
}

var headingLine = regexp.MustCompile(`^\[(\w+)\]\s*$`)

// list panics on a name that the file lacks, which a package finds out as it is loaded.
func (f File) list(name string) string {
	if f[name] == "" {
		panic("there is no word list " + name)
	}
	return f[name]
}

// Set is the function of that name, on one of a file's lists.
func (f File) Set(name string) map[string]bool { return Set(f.list(name)) }

// Groups is the function of that name, on one of a file's lists.
func (f File) Groups(name string) map[string]string { return Groups(f.list(name)) }

// Pairs is NewPairs, on one of a file's lists.
func (f File) Pairs(name string) Pairs { return NewPairs(f.list(name)) }
