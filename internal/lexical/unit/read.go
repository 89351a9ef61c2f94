package unit

import (
	"slices"
	"strconv"
	"strings"
)

// Word is a token. Touches is set if no space comes before it.
type Word struct {
	Text    string
	Touches bool
}

// Longest is the most words that a unit can have.
const Longest = 16

type reader struct {
	words []Word
	at    int
}

func (r *reader) peek() Word {
	if r.at >= len(r.words) {
		return Word{}
	}
	return r.words[r.at]
}

func (r *reader) accept(texts ...string) bool {
	if !slices.Contains(texts, strings.ToLower(r.peek().Text)) {
		return false
	}
	r.at++
	return true
}

// Read returns the unit that words begin with, and how many it takes up, which is 0 if they begin with none.
func Read(words []Word) (Unit, int) {
	r := reader{words: words[:min(len(words), Longest)]}
	if r.accept("per") && r.accept("cent") {
		return table()["%"], r.at
	}
	r.at = 0
	u, ok := r.factor()
	if !ok {
		u, r.at = Unit{scale: 1}, 0
		r.accept("cycles", "waves", "oscillations", "revolutions", "vibrations") // a count, before "per"
	}
	end, power := 0, 1
	for first := true; ; first = false {
		if ok {
			end = r.at
		}
		divides := r.accept("/", "per") || ok && r.accept("an")
		joined := divides || ok && r.accept("*", "·", "×", "⋅")
		if divides {
			power = -1
		}
		bracketed := divides && r.accept("(")
		next, found := r.factor()
		if !found || !joined && (!ok || next.Dimension == u.Dimension || next.IsMoney() || next.IsBare()) {
			break
		}
		if first {
			u = u.inCompound()
		}
		u, ok = u.times(next.inCompound(), power), true
		if bracketed {
			r.accept("*", "·", "×", "⋅")
			if next, found = r.factor(); found {
				u = u.times(next.inCompound(), power)
			}
			r.accept(")")
		}
	}
	if end == 0 {
		return Unit{}, 0
	}
	return u, end
}

// inCompound reads the C of "J/C" as coulombs. Degrees have no homonym.
func (u Unit) inCompound() Unit {
	readings := u.Readings()
	if i := slices.IndexFunc(readings, func(r Unit) bool { return r.Dimension[current] != 0 }); i >= 0 {
		return readings[i]
	}
	return u
}

// factor reads one unit with its power: "m", "square metres", "s^-2", "cm3", "°C".
func (r *reader) factor() (Unit, bool) {
	if r.accept("°", "º", "degree", "degrees", "deg") {
		if u, ok := Named(r.peek().Text); ok && u.Dimension == (Dimension{temperature: 1}) {
			r.at, u.homonym = r.at+1, nil
			return u, true
		}
		return Unit{scale: 1}, true
	}
	power := 1
	if r.accept("square", "sq") {
		power = 2
	} else if r.accept("cubic") {
		power = 3
	}
	word := r.peek()
	name := word.Text
	if last := len(name) - 1; last > 0 && (name[last] == '2' || name[last] == '3') {
		name, power = name[:last], int(name[last]-'0')
	}
	u, ok := Named(name)
	if !ok || name == "a" && !word.Touches { // the article
		return Unit{}, false
	}
	r.at++
	if power *= r.power(); power == 1 {
		return u, true
	} else if before, perSecond := Named(strings.TrimSuffix(name, "s")); power < 0 && perSecond &&
		name == strings.TrimSuffix(name, "s")+"s" && len(name) <= 3 {
		return before.times(table()["s"], power), true // "ms^-1" is metres per second
	}
	return Unit{scale: 1}.times(u, power), true
}

func (r *reader) power() int {
	const highest = 4
	if r.accept("squared") {
		return 2
	} else if r.accept("cubed") {
		return 3
	}
	start := r.at
	raised := r.accept("^")
	touches, text := r.peek().Touches, ""
	if r.accept("-", "−") {
		text = "-"
	}
	n, err := strconv.Atoi(text + r.peek().Text)
	if err != nil || n == 0 || max(n, -n) > highest || !raised && (n > 0 || !touches || !r.peek().Touches) {
		r.at = start
		return 1
	}
	r.at++
	return n
}
