/* The syntax tree of one program or unit. The parser always builds a whole one: where the source is faulty it
 * reports that and leaves an _ERROR node, about which later stages say nothing more. */
#pragma once

#include "compiler/syntax/token.h"
#include "hardware/opcodes.h"

typedef struct ExprNode ExprNode;
typedef struct TypeNode TypeNode;
typedef struct StmtNode StmtNode;
typedef struct DeclNode DeclNode;
typedef ARRAY(ExprNode *) ExprNodes;
typedef ARRAY(StmtNode *) StmtNodes;
typedef ARRAY(DeclNode *) DeclNodes;

typedef struct {
    const Name *name; /* NULL where a name is missing. */
    Span span;
} Identifier;
typedef ARRAY(Identifier) Identifiers;

/* `[name(arguments), ...]`. Directives such as `inline;` and `forward;` are attributes too. */
typedef struct {
    Identifier name;
    ExprNodes arguments;
} AttributeNode;
typedef ARRAY(AttributeNode) AttributeNodes;

typedef enum {
    NODE_ERROR,
    NODE_NUMBER,  /* number, is_hex */
    NODE_REAL,    /* real */
    NODE_STRING,  /* string */
    NODE_NAME,    /* name */
    NODE_FIELD,   /* left.name */
    NODE_INDEX,   /* left[right] */
    NODE_CALL,    /* left(items) */
    NODE_DEREF,   /* left^ */
    NODE_ADDRESS, /* @left */
    NODE_UNARY,   /* operation left */
    NODE_BINARY,  /* left operation right */
    NODE_SET,     /* [items] */
    NODE_RANGE,   /* left..right, in a set or a case label */
    NODE_WIDTH,   /* left:right, in an argument */
    NODE_LIST,    /* (items), the value of an array or a record */
    NODE_NAMED,   /* name: left, in the value of a record */
} ExprNodeKind;

struct ExprNode {
    ExprNodeKind kind;
    TokenKind operation;
    Span span;
    Switches switches;
    bool is_hex, is_parenthesized;
    Identifier name; /* For an operator, only the span. */
    ExprNode *left, *right;
    union {
        int64_t number;
        double real;
        Bytes string;
        ExprNodes items;
    };
};

/* A record's fields, or those of one variant. */
typedef struct FieldList {
    DeclNodes fields; /* The tag of the variants, if it has a name, is the last. */
    bool has_tag;
    ARRAY(struct FieldList) variants;
    ExprNodes labels; /* Of a variant. */
} FieldList;

typedef enum {
    TYPE_NODE_ERROR,
    TYPE_NODE_NAME,       /* low: a name, perhaps qualified */
    TYPE_NODE_SUBRANGE,   /* low..high */
    TYPE_NODE_ENUM,       /* members */
    TYPE_NODE_STRING,     /* string[high] */
    TYPE_NODE_ARRAY,      /* array[index] of element */
    TYPE_NODE_OPEN_ARRAY, /* array of element */
    TYPE_NODE_RECORD,     /* fields; members are its methods, properties and constants; an object may have a parent in
                             `element` */
    TYPE_NODE_SET,        /* set of element */
    TYPE_NODE_POINTER,    /* ^element */
    TYPE_NODE_ROUTINE,    /* members are the parameters, element the result or NULL */
} TypeNodeKind;

struct TypeNode {
    TypeNodeKind kind;
    Span span;
    ExprNode *low, *high;
    TypeNode *index, *element;
    DeclNodes members;
    FieldList fields;
    struct Type *checked; /* The checker's result, so that `A, B: record ... end` share one type. */
    struct Scope *scope;  /* The checker's, for a record that has members. */
};

/* One line of an `asm` block: a label, an instruction, or `.byte` with one value. */
typedef enum { ASM_LABEL, ASM_INSTRUCTION, ASM_BYTE } AsmLineKind;
typedef enum { ASM_WHOLE, ASM_LOW_BYTE, ASM_HIGH_BYTE } AsmPart;

typedef struct {
    AsmLineKind kind;
    Span span;
    Identifier label;
    Mnemonic mnemonic;
    AddressMode mode; /* As written: never a zero-page or relative mode. */
    AsmPart part;
    uint32_t loop_bound; /* Of a label, from {$bound N}. */
    ExprNode *operand;
} AsmNode;

typedef struct {
    ExprNodes labels;
    StmtNode *body;
} CaseArmNode;

typedef enum {
    STMT_NODE_ERROR,
    STMT_NODE_BLOCK,  /* statements; an empty statement is an empty block */
    STMT_NODE_ASSIGN, /* target operation value */
    STMT_NODE_CALL,   /* value */
    STMT_NODE_IF,     /* if value then body else otherwise */
    STMT_NODE_WHILE,  /* while value do body */
    STMT_NODE_REPEAT, /* repeat body until value */
    STMT_NODE_FOR,    /* for target := value operation limit do body */
    STMT_NODE_FOR_IN, /* for target in value do body */
    STMT_NODE_CASE,   /* case value of arms else otherwise */
    STMT_NODE_WITH,   /* with value do body */
    STMT_NODE_GOTO,   /* goto label */
    STMT_NODE_LABEL,  /* label: body */
    STMT_NODE_ASM,    /* lines */
} StmtNodeKind;

struct StmtNode {
    StmtNodeKind kind;
    TokenKind operation;
    Span span;   /* Of a compound statement, only its head. */
    Span closer; /* Of a list of statements: the word after it, such as `end`. */
    Switches switches;
    uint32_t loop_bound;
    ExprNode *target, *value, *limit;
    StmtNode *body, *otherwise;
    union {
        Identifier label;
        Span reach; /* Of a `with`: where its fields are in sight. */
        StmtNodes statements;
        ARRAY(CaseArmNode) arms;
        ARRAY(AsmNode) lines;
    };
};

typedef enum {
    DECL_CONSTANT,  /* name [: type] = value */
    DECL_TYPE,      /* name = type */
    DECL_VARIABLE,  /* name: type [= value] [absolute address] */
    DECL_FIELD,     /* name: type */
    DECL_PARAMETER, /* passing name [: type] [= value] */
    DECL_MEMBER,    /* name [= value], of an enumeration */
    DECL_LABEL,
    DECL_ROUTINE,  /* name, type, locals, and a body unless it is only a heading */
    DECL_PROPERTY, /* name: a type that is a routine's, with the indexes as parameters; read value, write address */
} DeclKind;

typedef enum { PASS_VALUE, PASS_CONST, PASS_VAR, PASS_OUT } Passing;

typedef enum { VISIBLE_PUBLIC, VISIBLE_PROTECTED, VISIBLE_PRIVATE, VISIBLE_STRICT_PRIVATE } Visibility;

struct DeclNode {
    DeclKind kind;
    Passing passing;
    Identifier name;
    Span span;
    Switches switches;
    /* Rise through a file: where it begins, and where a routine's statements do. */
    uint32_t order, body_order;
    bool is_function;
    bool is_static, is_constructor, is_default; /* `class`, `constructor`, and a property's `default`. */
    Visibility visibility;                      /* Of a record's member. */
    Identifier record;                          /* Of a method's body: `procedure record.name`. */
    Identifier result_name;                     /* `operator + (...) Name: Type` */
    bool has_syntax_error;
    TypeNode *type;
    ExprNode *value, *address;
    AttributeNodes attributes;
    DeclNodes locals;
    StmtNode *body;
};

/* A directive that the lexer leaves to later stages: {$name argument}. */
typedef struct {
    const Name *name;
    const char *argument;
    Span span;
} Directive;
typedef ARRAY(Directive) Directives;

typedef struct {
    bool is_unit;
    Identifier name;
    Identifiers uses;
    DeclNodes declarations;
    uint32_t interface_count; /* A unit exports this many of its first declarations. */
    StmtNode *body;           /* The main block, or a unit's initialization, or NULL. */
    StmtNode *finalization;
    Span end; /* The final `end`. */
    Directives directives;
    const Token *tokens; /* They end with TOKEN_END_OF_FILE. */
    bool has_syntax_error;
} ModuleNode;
