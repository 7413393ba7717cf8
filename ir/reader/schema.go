package reader

import (
	"cmp"
	"strings"
	"sync"
)

// nodeSchema is what a kind of specialised node may and must have.
type nodeSchema struct {
	// fields gives each field's kind: node (or null), node!, string, bool, int, uN, either (an
	// integer or a node), list, or else the prefix of its keywords, where * is any.
	fields   map[string]string
	required []string
}

// usualKinds are the kinds of the fields for which schemaText gives none. Any other is a node.
const usualKinds = `name=string linkageName=string line=u32 column=u16 tag=DW_TAG_ size=either offset=either align=u32
	flags=DIFlag encoding=DW_ATE_ lowerBound=either upperBound=either stride=either count=either isLocal=bool
	isDefinition=bool num_extra_inhabitants=u32`

// schemaText has a node's kind and its fields on each line. A + marks a field that is required.
const schemaText = `
DIExpression
DIAssignID
DILocation line column +scope=node! inlinedAt isImplicitCode=bool atomGroup=u64 atomRank=u8
GenericDINode +tag header=string operands=list
DISubrange count lowerBound upperBound stride
DIGenericSubrange count lowerBound upperBound stride
DISubrangeType name file line scope baseType size align flags lowerBound upperBound stride bias=either
DIEnumerator +name +value=int isUnsigned=bool
DIBasicType tag name size align dataSize=u32 encoding num_extra_inhabitants flags
DIFixedPointType tag name size align encoding flags kind=* factor=int numerator=int denominator=int
DIStringType tag name stringLength stringLengthExpression stringLocationExpression size align encoding
DIDerivedType +tag name file line scope +baseType size align offset flags extraData dwarfAddressSpace=u32 annotations
DIDerivedType ptrAuthKey=u8 ptrAuthIsAddressDiscriminated=bool ptrAuthExtraDiscriminator=u16 ptrAuthIsaPointer=bool
DIDerivedType ptrAuthAuthenticatesNullValues=bool
DICompositeType +tag name file line scope baseType size align offset flags elements runtimeLang=DW_LANG_ vtableHolder
DICompositeType enumKind=DW_APPLE_ENUM_KIND_ templateParams identifier=string discriminator dataLocation associated allocated
DICompositeType rank=either annotations num_extra_inhabitants specification bitStride
DISubroutineType flags cc=DW_CC_ +types
DIFile +filename=string +directory=string checksumkind=CSK_ checksum=string source=string
DICompileUnit language=DW_LANG_ sourceLanguageName=DW_LNAME_ sourceLanguageVersion=u32 +file=node! producer=string
DICompileUnit isOptimized=bool flags=string runtimeVersion=u32 splitDebugFilename=string emissionKind=* enums retainedTypes
DICompileUnit globals imports macros dwoId=u64 splitDebugInlining=bool debugInfoForProfiling=bool nameTableKind=*
DICompileUnit rangesBaseAddress=bool sysroot=string sdk=string
DISubprogram scope name linkageName file line type isLocal isDefinition scopeLine=u32 containingType virtuality=DW_VIRTUALITY_
DISubprogram virtualIndex=u32 thisAdjustment=int flags spFlags=DISPFlag isOptimized=bool unit templateParams declaration
DISubprogram retainedNodes thrownTypes annotations targetFuncName=string keyInstructions=bool
DILexicalBlock +scope=node! file line column
DILexicalBlockFile +scope=node! file +discriminator=u32
DICommonBlock +scope declaration name file line
DINamespace +scope name exportSymbols=bool
DIMacro +type=DW_MACINFO_ line +name value=string
DIMacroFile type=DW_MACINFO_ line +file nodes
DIModule +scope +name configMacros=string includePath=string apinotes=string file line isDecl=bool
DITemplateTypeParameter name +type defaulted=bool
DITemplateValueParameter tag name type defaulted=bool +value
DIGlobalVariable name scope linkageName file line type isLocal isDefinition templateParams declaration align annotations
DIGlobalVariableExpression +var +expr
DILocalVariable +scope=node! name arg=u16 file line type flags align annotations
DILabel +scope=node! +name +file +line column isArtificial=bool coroSuspendIdx=u32
DIObjCProperty name file line setter=string getter=string attributes=u32 type
DIImportedEntity +tag +scope entity file line name elements`

var nodeSchemas = sync.OnceValue(func() map[string]nodeSchema {
	usual := map[string]string{}
	for entry := range strings.FieldsSeq(usualKinds) {
		name, kind, _ := strings.Cut(entry, "=")
		usual[name] = kind
	}
	schemas := map[string]nodeSchema{}
	for line := range strings.Lines(strings.TrimSpace(schemaText)) {
		words := strings.Fields(line)
		schema := schemas[words[0]]
		if schema.fields == nil {
			schema.fields = map[string]string{}
		}
		for _, word := range words[1:] {
			word, required := strings.CutPrefix(word, "+")
			name, kind, _ := strings.Cut(word, "=")
			schema.fields[name] = cmp.Or(kind, usual[name], "node")
			if required {
				schema.required = append(schema.required, name)
			}
		}
		schemas[words[0]] = schema
	}
	return schemas
})
