package evidence

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/encoder"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Passage is the alignment of two texts' sentences. Each sentence is read against the few of the other text that are
// most like it, and those that bear on each other form a group. Nothing goes by a sentence's place, so the order of the
// sentences changes no group.
type Passage struct {
	// Sides has the sentences of a Pair's A, and of its B.
	Sides [2][]*Sentence
	// Groups has each sentence once, unless it has no words.
	Groups []*Group
	// Restated is set if the second text is an attempt to restate the first.
	Restated bool

	whole    *Pair
	texts    [2]*align.Text
	gatherer *Gatherer
	settings *Settings
	// counted is set if both texts were lists with numbers or letters.
	counted bool
	// budget is how many more tokens the encoder may read.
	budget int
}

// Sentence is one of a passage's, with what the other text does with it.
type Sentence struct {
	syntax.Range
	// Copied is set if the other text has it word for word.
	Copied bool
	// Opinion is the encoder's. It is nil for a copy, by words alone, and past the bound on the work.
	Opinion *encoder.Opinion
	// Share is how much of it the sentences that it was read against have, by words alone.
	Share float64

	side, place int
	// plain is as the encoder reads it, and words is the same for two sentences that are copies.
	plain, words string
	// twinned is set if the copy is a whole sentence too.
	twinned bool
	// against has the sentences of the other text that it was read against, the most like it first.
	against  []*Sentence
	likeness likeness
}

// alignSentences gathers the evidence on a pair's sentences.
func (g *Gatherer) alignSentences(ctx context.Context, pair *Pair, sentences [2][]syntax.Range, s *Settings) (*Passage, error) {
	p := &Passage{Restated: s.Restatement, whole: pair, texts: [2]*align.Text{pair.A, pair.B}, gatherer: g, settings: s, budget: encoder.Budget}
	changes := [2][]respelling{1: respellings(pair.Alignment, pair.values)}
	for side, t := range p.texts {
		for place, r := range sentences[side] {
			p.Sides[side] = append(p.Sides[side], &Sentence{Range: r, side: side, place: place, plain: passage(t, r, changes[side]), words: exact.CopyKey(t, r)})
		}
	}
	p.findCopies()
	open := p.findCandidates()
	if s.AnswerEncoder != nil {
		if err := p.readSentences(ctx, open); err != nil {
			return nil, err
		}
	}
	return p, p.group(ctx)
}

// findCopies finds the sentences that the other text has word for word: as a sentence, or else within or across some.
func (p *Passage) findCopies() {
	for side, own := range p.Sides {
		twins := map[string][]*Sentence{}
		for _, other := range p.Sides[1-side] {
			twins[other.words] = append(twins[other.words], other)
		}
		for _, s := range own {
			if waiting := twins[s.words]; waiting != nil {
				s.Copied, s.twinned, s.against = true, true, waiting[:1]
				if len(waiting) > 1 {
					twins[s.words] = waiting[1:]
				}
			}
		}
	}
	const shortest = 3 // Fewer words may be there by chance.
	for side, own := range p.Sides {
		others := slices.DeleteFunc(slices.Clone(p.Sides[1-side]), func(s *Sentence) bool { return s.twinned })
		stream, ends := " ", make([]int, len(others))
		for i, other := range others {
			stream += other.words
			ends[i] = len(stream)
		}
		for _, s := range own {
			if s.Copied || strings.Count(s.words, " ") < shortest {
				continue
			}
			if at := strings.Index(stream, " "+s.words); at >= 0 {
				first, _ := slices.BinarySearch(ends, at+2)
				last, _ := slices.BinarySearch(ends, at+1+len(s.words))
				s.Copied, s.against = true, others[first:last+1]
			}
		}
	}
}

// candidates returns the places of a side's sentences that may state one of the other's, in the order of their words.
// A sentence with a twin says only what that does. One with no words, such as a row of dots, says nothing.
func (p *Passage) candidates(side int) (places []int) {
	for _, s := range p.Sides[side] {
		if !s.twinned && s.words != "" {
			places = append(places, s.place)
		}
	}
	slices.SortStableFunc(places, func(i, j int) int { return cmp.Compare(p.Sides[side][i].words, p.Sides[side][j].words) })
	return places
}

// findCandidates chooses, by words alone, what to read each sentence against. It returns those that are not copies.
func (p *Passage) findCandidates() (open []*Sentence) {
	// A further sentence is taken if it adds this share, or less for one that is long enough to hold many others.
	const leastGain, usualTerms, most = 0.12, 10, 12
	places := [2][]int{p.candidates(0), p.candidates(1)}
	indexes := [2]senseIndex{indexSenses(p.texts[0], p.Sides[0], places[0]), indexSenses(p.texts[1], p.Sides[1], places[1])}
	for side := range p.Sides {
		for _, place := range places[side] {
			s := p.Sides[side][place]
			if s.Copied {
				continue
			}
			s.likeness, open = likenessOf(p.texts[side], s.Range, indexes[side], indexes[1-side]), append(open, s)
			var chosen []int
			for len(chosen) < most {
				other, gain := s.likeness.best(places[1-side], chosen)
				if other < 0 || chosen != nil && gain < leastGain*min(1, usualTerms/float64(len(s.likeness.weights))) {
					break
				}
				chosen, s.against = append(chosen, other), append(s.against, p.Sides[1-side][other])
			}
			s.Share = s.likeness.share(chosen...)
		}
	}
	slices.SortStableFunc(open, func(a, b *Sentence) int { return cmp.Compare(a.words, b.words) })
	return open
}

// spend takes some tokens from the budget, and reports whether it had them.
func (p *Passage) spend(tokens int) bool {
	p.budget -= tokens
	return p.budget >= 0
}

// read returns what some sentences do with a text, or nil if the budget is spent.
func (p *Passage) read(ctx context.Context, e encoder.Reader, text string, against []*Sentence) (*encoder.Opinion, error) {
	const bytesPerToken, leastPass = 4, 24
	said, size := make([]string, len(against)), len(text)
	for i, other := range against {
		said[i], size = other.plain, size+len(other.plain)
	}
	tokens := max(size/bytesPerToken, leastPass)
	if !p.spend(tokens) {
		return nil, nil
	}
	reading, err := e.Read(ctx, encoder.Context{}, said, []string{text}, 2*tokens)
	return &reading.Opinion, err
}

// IsStated reports whether the other text says a sentence, as far as is known.
func (s *Sentence) IsStated() bool { return s.Copied || s.Opinion != nil && s.Opinion.Stated >= 0.5 }

// doubt returns the probability that the other text does not say all of a sentence that is no copy.
func (s *Sentence) doubt() float64 {
	if s.Opinion == nil {
		return 1
	}
	return 1 - s.Opinion.Stated
}

// IsAbsent reports whether the encoder finds nothing of a sentence in the other text.
func (s *Sentence) IsAbsent() bool { return s.Opinion != nil && s.Opinion.Absent >= 0.5 }

// readSentences reads each sentence against its candidates. A rewording may share no word with its original, so one
// that is not stated there is then read against a few others, first those that nothing has accounted for.
func (p *Passage) readSentences(ctx context.Context, open []*Sentence) (err error) {
	const furtherTries, surely = 3, 0.8
	for _, s := range open {
		if s.against == nil {
			continue
		}
		if s.Opinion, err = p.read(ctx, p.settings.AnswerEncoder, s.plain, s.against); err != nil {
			return err
		}
	}
	if err := p.readWithParts(ctx, open); err != nil {
		return err
	}
	tries := map[*Sentence][]*Sentence{}
	for _, s := range open {
		if !s.IsStated() {
			tries[s] = p.further(s, open, furtherTries)
		}
	}
	for _, s := range open {
		for i := 0; i < len(tries[s]) && !s.IsStated(); i++ {
			other := tries[s][i : i+1]
			opinion, err := p.read(ctx, p.settings.AnswerEncoder, s.plain, other)
			if err != nil || opinion == nil {
				return err
			}
			if s.Opinion == nil || opinion.Stated >= surely || s.IsAbsent() && opinion.Absent < 0.5 && !other[0].IsStated() {
				s.Opinion, s.against, s.Share = opinion, other, s.likeness.share(other[0].place)
			}
		}
	}
	return nil
}

// readWithParts reads a sentence that is not stated again, if it states some that it was not read against.
func (p *Passage) readWithParts(ctx context.Context, open []*Sentence) error {
	parts := map[*Sentence][]*Sentence{}
	for _, s := range open {
		if s.IsStated() && !s.against[0].IsStated() && !slices.Contains(s.against[0].against, s) {
			parts[s.against[0]] = append(parts[s.against[0]], s)
		}
	}
	for _, s := range open {
		if parts[s] == nil {
			continue
		}
		against := slices.Concat(s.against, parts[s])
		opinion, err := p.read(ctx, p.settings.AnswerEncoder, s.plain, against)
		if err != nil || opinion == nil {
			return err
		}
		s.Opinion, s.against = opinion, against
	}
	return nil
}

// further returns up to so many more sentences to read one against, each by itself.
func (p *Passage) further(s *Sentence, open []*Sentence, most int) []*Sentence {
	const enough, leastDoubt = 60, 0.1 // Of very many, only so many are weighed.
	var others []*Sentence
	for _, other := range open {
		tried := len(s.against) == 1 && s.against[0] == other
		if other.side != s.side && !tried && len(others) < enough && (other.doubt() > leastDoubt || s.likeness.share(other.place) > 0) {
			others = append(others, other)
		}
	}
	promise := func(other *Sentence) float64 { return other.doubt() + s.likeness.share(other.place) }
	slices.SortStableFunc(others, func(a, b *Sentence) int { return cmp.Compare(promise(b), promise(a)) })
	return others[:min(len(others), most)]
}

// InDoubt returns the sentences that the encoder has read, and is not sure of.
func (p *Passage) InDoubt(all bool) (doubted []*Sentence, tokens int) {
	const sure = 0.9
	for _, s := range slices.Concat(p.Sides[0], p.Sides[1]) {
		if o := s.Opinion; o != nil && (all || max(o.Stated, o.Contradicted, o.Absent) < sure) {
			doubted, tokens = append(doubted, s), tokens+(s.End-s.Start)*(1+len(s.against))
		}
	}
	return doubted, tokens
}

// Reread has another encoder read some sentences, takes the mean of the two opinions, and groups the sentences again.
// If it fails, nothing changes.
func (p *Passage) Reread(ctx context.Context, e encoder.Reader, sentences []*Sentence) (err error) {
	opinions := make([]*encoder.Opinion, len(sentences))
	for i, s := range sentences {
		if opinions[i], err = p.read(ctx, e, s.plain, s.against); err != nil {
			return err
		}
	}
	for i, s := range sentences {
		if own, o := s.Opinion, opinions[i]; o != nil {
			s.Opinion = &encoder.Opinion{
				Contradicted: (own.Contradicted + o.Contradicted) / 2, Stated: (own.Stated + o.Stated) / 2,
				Partial: (own.Partial + o.Partial) / 2, Absent: (own.Absent + o.Absent) / 2,
			}
		}
	}
	return p.group(context.WithoutCancel(ctx))
}

// Opinion returns the encoder's on the sentence that it is least sure is stated. A copy counts as stated, and one that
// nothing could be read against as absent.
func (p *Passage) Opinion() *encoder.Opinion {
	least := &encoder.Opinion{Stated: 1}
	for _, s := range slices.Concat(p.Sides[0], p.Sides[1]) {
		if s.Opinion == nil && s.against == nil && s.words != "" {
			return &encoder.Opinion{Absent: 1}
		} else if s.Opinion != nil && s.Opinion.Stated < least.Stated {
			least = s.Opinion
		}
	}
	return least
}
