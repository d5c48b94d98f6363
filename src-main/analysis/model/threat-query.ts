import type { z } from 'zod'
import type * as schemas from './requests/threat.ts'

export type WhatIfUnit = Readonly<z.infer<typeof schemas.whatIfUnitSchema>>
export type Viewpoint = Readonly<z.infer<typeof schemas.viewpointSchema>>
export type ThreatQuery = Readonly<z.infer<typeof schemas.threatQuerySchema>>
export type InfluenceQuery = Readonly<z.infer<typeof schemas.influenceQuerySchema>>
