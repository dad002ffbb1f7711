(* A small compiler and its machine, in the manner of the 1970s textbooks: nested routines, sets of symbols, goto. *)
program tiny(output);
label 99;
const source = 'x=7;y=1;?x[y=y*x;x=x-1];!y;!(y-40)/(2+3).';
      codemax = 60;
type symbol = (ident, number, plus, minus, times, slash, becomes, lparen, rparen, lbrack, rbrack, semicolon,
               whilesym, printsym, period);
     symset = set of symbol;
     fct = (lit, lod, sto, opr, jmp, jpc, prt);
     instruction = packed record f: fct; a: integer end;
var cc, cx, num, errors: integer;
    id: char;
    sym: symbol;
    ssym: array [char] of symbol;
    code: array [0..codemax] of instruction;
    mnemonic: array [fct] of packed array [1..3] of char;

procedure getsym;
  var ch: char;
begin cc := cc + 1; ch := source[cc];
  if ch in ['a'..'z'] then begin id := ch; sym := ident end else
  if ch in ['0'..'9'] then
  begin num := ord(ch) - ord('0'); sym := number;
    while source[cc+1] in ['0'..'9'] do
      begin cc := cc + 1; num := 10*num + (ord(source[cc]) - ord('0')) end
  end else sym := ssym[ch]
end (*getsym*);

procedure gen(x: fct; y: integer);
begin with code[cx] do begin f := x; a := y end;
  cx := cx + 1
end (*gen*);

procedure expect(s: symbol);
begin if sym = s then getsym else errors := errors + 1
end (*expect*);

procedure statements(fsys: symset);
  var start, exitjump, target: integer;

  procedure expression;
    var addop: symbol;

    procedure term;
      var mulop: symbol;

      procedure factor;
      begin
        case sym of
          ident:  begin gen(lod, ord(id)); getsym end;
          number: begin gen(lit, num); getsym end;
          lparen: begin getsym; expression; expect(rparen) end
        end
      end (*factor*);

    begin (*term*) factor;
      while sym in [times, slash] do
        begin mulop := sym; getsym; factor; gen(opr, ord(mulop)) end
    end (*term*);

  begin (*expression*) term;
    while sym in [plus, minus] do
      begin addop := sym; getsym; term; gen(opr, ord(addop)) end
  end (*expression*);

begin (*statements*)
  repeat
    if sym = semicolon then getsym;
    if sym = ident then
      begin target := ord(id); getsym; expect(becomes); expression; gen(sto, target) end
    else if sym = printsym then
      begin getsym; expression; gen(prt, 0) end
    else
      begin expect(whilesym); start := cx; expression; exitjump := cx; gen(jpc, 0);
        expect(lbrack); statements([rbrack] + fsys); expect(rbrack);
        gen(jmp, start); code[exitjump].a := cx
      end
  until sym in fsys
end (*statements*);

procedure interpret;
  var p, t: integer; i: instruction;
      s: array [1..10] of integer; v: array ['a'..'z'] of integer;
begin p := 0; t := 0;
  repeat i := code[p]; p := p + 1;
    with i do
      case f of
        lit: begin t := t + 1; s[t] := a end;
        sto: begin v[chr(a)] := s[t]; t := t - 1 end;
        lod: begin t := t + 1; s[t] := v[chr(a)] end;
        opr: begin t := t - 1;
               case symbol(a) of
                 plus:  s[t] := s[t] + s[t+1];
                 minus: s[t] := s[t] - s[t+1];
                 times: s[t] := s[t] * s[t+1];
                 slash: s[t] := s[t] div s[t+1]
               end
             end;
        jmp: p := a;
        jpc: begin if s[t] = 0 then p := a; t := t - 1 end;
        prt: begin writeln(s[t]:6); t := t - 1 end
      end
  until p = cx
end (*interpret*);

begin (*main*)
  ssym['+'] := plus;   ssym['-'] := minus;  ssym['*'] := times;  ssym['/'] := slash;  ssym['='] := becomes;
  ssym['('] := lparen; ssym[')'] := rparen; ssym['['] := lbrack; ssym[']'] := rbrack; ssym[';'] := semicolon;
  ssym['?'] := whilesym; ssym['!'] := printsym; ssym['.'] := period;
  mnemonic[lit] := 'LIT'; mnemonic[lod] := 'LOD'; mnemonic[sto] := 'STO'; mnemonic[opr] := 'OPR';
  mnemonic[jmp] := 'JMP'; mnemonic[jpc] := 'JPC'; mnemonic[prt] := 'PRT';
  cc := 0; cx := 0; errors := 0; getsym; statements([period]);
  if errors > 0 then goto 99;
  for cc := 0 to cx - 1 do
    with code[cc] do begin write(mnemonic[f]:5, a:4); if cc mod 8 = 7 then writeln end;
  writeln; interpret;
99: writeln(errors:1, ' errors')
end.
