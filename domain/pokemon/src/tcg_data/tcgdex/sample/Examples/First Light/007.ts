import { Card } from "../../../interfaces"
import Set from "../First Light"

const card: Card = {
	set: Set,
	name: { en: "Gloomoth ex", fr: 'Phalénuit-ex', "es-mx": "Gloomoth ex" },
	illustrator: undefined,
	category: "Pokemon",
	hp: 210,
	types: ["Darkness"],
	stage: "Basic",
	// thirdParty: { "unclosed
	abilities: [{
		type: "Ability",
		name: { en: "Dusk", de: "Dämmerung" },
		effect: { en: "This Pokémon's attacks cost {C} less. Note: it's {not} code." },
	}],
	attacks: [{
		cost: ["Darkness", "Colorless"],
		name: { en: "Dust", fr: "Poussière" },
		effect: {
			en: "Discard a [D] Energy " +
				"from this Pokémon.",
		},
		damage: "60x",
	}],
	retreat: 1,
	regulationMark: "g",
}

export default card
