import { Set } from '../../interfaces'
import serie from '../Examples'

const set: Set = {
	id: "x01.5",
	name: { en: "First Light" },
	serie: serie,
	releaseDate: "2024-05-24",
	abbreviations: { official: "FLT", fr: "PLU" },
}

export default set
