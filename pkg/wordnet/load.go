package wordnet

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strings"
	"sync"
)

// relationOf returns the relation for a pointer's symbol. The second letter of most only refines it.
func relationOf(symbol string) Relation {
	if symbol == "" {
		return 0
	}
	return relationSymbols[symbol[0]]
}

var relationSymbols = [256]Relation{
	'@': Hypernym, '~': Hyponym, '#': Holonym, '%': Meronym, '!': Antonym, '+': Derivation, '\\': Pertainym,
	'=': Attribute, '&': SimilarTo, '^': SeeAlso, '$': VerbGroup, '*': Entailment, '>': Cause,
}

// address is how the files name a synset.
type address struct {
	offset int32
	pos    POS
}

// loader holds what is needed only while the files are read.
type loader struct {
	*DB
	// offsets is parallel to DB.synsets. For each stretch of a file, near has the first
	// synset that starts in it or after it, which is much quicker than a map.
	offsets   []int32
	near      [posCount][]Synset
	targets   []address // This has the target of each of DB.pointers, until all synsets are known.
	lexIDs    []uint8   // This has the lexical ID of each of DB.words.
	ownCounts []float64 // This has how often each synset was tagged.
}

// Load reads the data, index and exception files and cntlist.rev, in the
// format of wndb(5WN), from the root of dict.
func Load(dict fs.FS) (*DB, error) {
	// These are a little over WordNet 3's sizes. Growing to them would take as long as reading.
	const synsets, words, pointers, lemmas = 118_000, 208_000, 380_000, 148_000
	l := loader{DB: &DB{
		synsets: make([]synset, 0, synsets), words: make([]string, 0, words), pointers: make([]pointer, 0, pointers),
		senses: make([]Synset, 0, words), lemmas: make(map[string]int32, lemmas),
		entries: make([][posCount]entry, 0, lemmas),
	}, targets: make([]address, 0, pointers)}
	for pos := range POS(posCount) {
		if err := readLines(dict, "data."+pos.String(), func(f *fields) { l.readSynset(f, pos) }); err != nil {
			return nil, err
		}
	}
	if err := l.resolvePointers(); err != nil {
		return nil, err
	}
	for pos := range POS(posCount) {
		l.exceptions[pos] = map[string][]string{}
		err := errors.Join(
			readLines(dict, "index."+pos.String(), func(f *fields) { l.readLemma(f, pos) }),
			readLines(dict, pos.String()+".exc", func(f *fields) { l.readException(f, pos) }))
		if err != nil {
			return nil, err
		}
	}
	l.ownCounts = make([]float64, len(l.synsets))
	if err := readLines(dict, "cntlist.rev", l.readCount); err != nil {
		return nil, err
	}
	db := l.DB
	db.measureContent(l.ownCounts)
	db.glosses = sync.OnceValue(func() *glossIndex { return newGlossIndex(db) })
	return db, nil
}

func readLines(dict fs.FS, name string, read func(*fields)) error {
	file, err := dict.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	var content strings.Builder
	if info, err := file.Stat(); err == nil {
		content.Grow(int(info.Size()))
	}
	if _, err := io.Copy(&content, file); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	var f fields
	number := 0
	for line := range strings.Lines(content.String()) {
		number++
		// The licence at the top of a file is indented.
		if f.rest = strings.TrimRight(line, " \r\n"); f.rest == "" || line[0] == ' ' {
			continue
		}
		if read(&f); f.err != nil {
			return fmt.Errorf("%s line %d: %w", name, number, f.err)
		}
	}
	return nil
}

// fields reads a line from left to right and remembers a failure.
type fields struct {
	rest string
	err  error
}

func (f *fields) next() (field string) {
	end := 0
	for end < len(f.rest) && f.rest[end] != ' ' {
		end++
	}
	field, f.rest = f.rest[:end], f.rest[min(end+1, len(f.rest)):]
	if field == "" && f.err == nil {
		f.err = errors.New("a field is missing")
	}
	return field
}

// number is strconv's work, but there are three million to read at start-up.
func (f *fields) number(base int) (n int) {
	field := f.next()
	for i := range len(field) {
		digit := int(field[i] - '0')
		if digit > 9 {
			digit = int((field[i]|0x20)-'a') + 10
		}
		if n = n*base + digit; digit >= base || n > math.MaxInt32 {
			f.err = cmp.Or(f.err, fmt.Errorf("%q is not a number", field))
			return 0
		}
	}
	return n
}

func (f *fields) pos() POS {
	field := f.next()
	i := strings.Index("nvars", field)
	if i < 0 && f.err == nil {
		f.err = fmt.Errorf("%q is not a part of speech", field)
	}
	return [...]POS{Noun, Verb, Adjective, Adverb, Adjective}[max(i, 0)]
}

func (l *loader) readSynset(f *fields, pos POS) {
	_, gloss, _ := strings.Cut(f.rest, "|")
	offset := f.number(10)
	if len(l.near[pos]) > 0 && int32(offset) <= l.offsets[len(l.offsets)-1] && f.err == nil {
		f.err = errors.New("the synsets are out of order")
	}
	for len(l.near[pos]) <= offset/stretch {
		l.near[pos] = append(l.near[pos], Synset(len(l.synsets)))
	}
	l.offsets = append(l.offsets, int32(offset))
	s := synset{gloss: strings.TrimSpace(gloss), pos: pos, category: uint8(f.number(10))}
	f.pos()
	s.words.from, s.pointers.from = int32(len(l.words)), int32(len(l.pointers))
	for n := f.number(16); n > 0 && f.err == nil; n-- {
		word, _, _ := strings.Cut(f.next(), "(") // An adjective may have its position in brackets.
		l.words = append(l.words, word)
		l.lexIDs = append(l.lexIDs, uint8(f.number(16)))
	}
	for n := f.number(10); n > 0 && f.err == nil; n-- {
		relation := relationOf(f.next())
		l.targets = append(l.targets, address{int32(f.number(10)), f.pos()})
		words := f.number(16)
		l.pointers = append(l.pointers, pointer{relation: relation, from: uint8(words >> 8), to: uint8(words)})
	}
	s.words.to, s.pointers.to = int32(len(l.words)), int32(len(l.pointers))
	l.synsets = append(l.synsets, s)
}

// stretch is about the length of a synset's line.
const stretch = 256

func (l *loader) find(at address) (Synset, bool) {
	if int(at.offset/stretch) >= len(l.near[at.pos]) {
		return 0, false
	}
	for s := l.near[at.pos][at.offset/stretch]; int(s) < len(l.offsets) && l.offsets[s] <= at.offset &&
		l.synsets[s].pos == at.pos; s++ {
		if l.offsets[s] == at.offset {
			return s, true
		}
	}
	return 0, false
}

func (l *loader) resolvePointers() error {
	for id, s := range l.synsets {
		for i := s.pointers.from; i < s.pointers.to; i++ {
			p, at := &l.pointers[i], l.targets[i]
			target, ok := l.find(at)
			if !ok || int(p.from) > len(l.Words(Synset(id))) || int(p.to) > len(l.Words(target)) ||
				(p.from == 0) != (p.to == 0) {
				return fmt.Errorf("data.%s: a pointer to %08d in data.%s leads nowhere", s.pos, at.offset, at.pos)
			}
			p.target = target
		}
	}
	return nil
}

func (l *loader) readLemma(f *fields, pos POS) {
	lemma := f.next()
	f.pos()
	senseCount := f.number(10)
	for skip := f.number(10) + 2; skip > 0 && f.err == nil; skip-- {
		f.next() // The data files repeat these pointer symbols and two counts.
	}
	from := int32(len(l.senses))
	for ; senseCount > 0 && f.err == nil; senseCount-- {
		offset := f.number(10)
		s, ok := l.find(address{int32(offset), pos})
		if !ok && f.err == nil {
			f.err = fmt.Errorf("no synset at %08d", offset)
		}
		l.senses = append(l.senses, s)
	}
	i, ok := l.lemmas[lemma]
	if !ok {
		i = int32(len(l.entries))
		l.lemmas[strings.Clone(lemma)] = i // The copy lets the file's text be freed.
		l.entries = append(l.entries, [posCount]entry{})
	}
	l.entries[i][pos].senses = extent{from, int32(len(l.senses))}
}

func (l *loader) readException(f *fields, pos POS) {
	form := f.next()
	l.exceptions[pos][form] = append(l.exceptions[pos][form], strings.Fields(f.rest)...)
}

// readCount joins on the sense key, lemma%type:category:lexID:..., because the
// sense numbers in cntlist.rev are partly out of date.
func (l *loader) readCount(f *fields) {
	key := f.next()
	f.number(10)
	count := f.number(10)
	lemma, sense, _ := strings.Cut(key, "%")
	parts := fields{rest: strings.ReplaceAll(sense, ":", " ")}
	kind, category, lexID := parts.number(10), parts.number(10), parts.number(10)
	if parts.err != nil || kind < 1 || kind > 5 {
		f.err = fmt.Errorf("%q is not a sense key", key)
		return
	}
	pos := [...]POS{Noun, Verb, Adjective, Adverb, Adjective}[kind-1]
	if i, ok := l.lemmas[lemma]; ok {
		l.entries[i][pos].tagCount += int32(count)
	}
	for _, s := range l.Senses(lemma, pos) {
		for w := l.synsets[s].words.from; w < l.synsets[s].words.to && l.Category(s) == category; w++ {
			if int(l.lexIDs[w]) == lexID && strings.EqualFold(l.words[w], lemma) {
				l.ownCounts[s] += float64(count)
				break
			}
		}
	}
}
