package exact

import (
	"math/bits"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
)

// compareOptions rules where the key and the answer each pick among the question's options. A list without letters is
// left to the other rules, unless one of the two speaks of its items together.
func (c *Case) compareOptions() Ruling {
	const fewWords = 2
	key, keyed := c.Options.Keyed(c.A.Source.String())
	if !keyed {
		return Ruling{}
	}
	answer, picked := c.Options.Pick(c.B.Source.String())
	others := min(answer.Others, len(contentOf(c.B, c.Echoed)))
	if !picked || !c.Options.Lettered && !key.Together && !answer.Together || others > fewWords && !answer.ByLetter {
		return Ruling{}
	}
	several := bits.OnesCount16(uint16(answer.Picked)) > 1
	switch hasKey := key.Picked != 0 && answer.Picked&key.Picked == key.Picked; {
	case answer.Picked == key.Picked && (!answer.Hedged || !several):
		if others > 0 && !answer.ByLetter && !answer.Together && !key.Together {
			return Ruling{} // The other words may change what the option's own say.
		}
		return Ruling{Outcome: Stated}
	case c.AmongOthers && hasKey && answer.Picked&^c.Keyed == 0 && !answer.Hedged:
		return Ruling{Outcome: Stated}
	case hasKey && (c.AmongOthers || others > fewWords):
		return Ruling{Outcome: Unproven, Remark: Hedged} // It may name the others only to rule them out.
	case c.AmongOthers:
		return Ruling{Outcome: Absent}
	case answer.Picked != 0 && answer.Picked&^key.Picked == 0 && !answer.Hedged:
		return Ruling{Outcome: Incomplete}
	case hasKey:
		return contradiction(align.Substitution, c.A.All(), c.B.All()).because(Hedged)
	}
	return contradiction(align.Substitution, c.A.All(), c.B.All())
}
