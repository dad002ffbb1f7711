{ A text adventure: splits a typed command into words, looks them up, obeys it and writes the reply. }
program Parser;
{$I ../port.inc}
const
  Carried = 0;
  WordCount = 20;
type
  TWord = string[8];
  TKind = (Unknown, Noise, Verb, Thing, Way);
  TVerb = (vNone, vGo, vTake, vDrop, vLook, vList);
  TEntry = record
    Text: TWord;
    Kind: TKind;
    Meaning: integer;
  end;
  TRoom = record
    Name: string[10];
    Exits: array[1..4] of integer;
  end;
const
  Words: array[1..WordCount] of TEntry = (
    (Text: 'LAMP'; Kind: Thing; Meaning: 1), (Text: 'KEY'; Kind: Thing; Meaning: 2),
    (Text: 'ROPE'; Kind: Thing; Meaning: 3), (Text: 'LADDER'; Kind: Thing; Meaning: 4),
    (Text: 'COIN'; Kind: Thing; Meaning: 5), (Text: 'NORTH'; Kind: Way; Meaning: 1),
    (Text: 'EAST'; Kind: Way; Meaning: 2), (Text: 'SOUTH'; Kind: Way; Meaning: 3),
    (Text: 'WEST'; Kind: Way; Meaning: 4), (Text: 'GO'; Kind: Verb; Meaning: 1),
    (Text: 'WALK'; Kind: Verb; Meaning: 1), (Text: 'TAKE'; Kind: Verb; Meaning: 2),
    (Text: 'GET'; Kind: Verb; Meaning: 2), (Text: 'DROP'; Kind: Verb; Meaning: 3),
    (Text: 'LOOK'; Kind: Verb; Meaning: 4), (Text: 'ITEMS'; Kind: Verb; Meaning: 5),
    (Text: 'THE'; Kind: Noise; Meaning: 0), (Text: 'TO'; Kind: Noise; Meaning: 0),
    (Text: 'AROUND'; Kind: Noise; Meaning: 0), (Text: 'PLEASE'; Kind: Noise; Meaning: 0));
  Rooms: array[1..4] of TRoom = (
    (Name: 'HALL'; Exits: (2, 3, 0, 0)), (Name: 'LIBRARY'; Exits: (0, 4, 1, 0)),
    (Name: 'KITCHEN'; Exits: (4, 0, 0, 1)), (Name: 'GREENHOUSE'; Exits: (0, 0, 3, 2)));
  Typed: array[0..15] of string[24] = ('go north', 'Walk to the east', 'south', 'go  west, please', 'take the lamp',
    'get key', 'TAKE ROPE', 'please get the ladder', 'take coin!', 'drop the lamp', 'drop key', 'look around',
    'items', 'eat the lamp', 'take marmalade', 'go');
var
  Place: array[1..5] of integer;
  Line: string[24];
  Reply: string[100];
  Action: TVerb;
  Here, Noun, Heading, Turn, I: integer;

function NextWord(var At: integer): TWord;
begin
  Result := '';
  while (At <= length(Line)) and not (Line[At] in ['A'..'Z', 'a'..'z']) do At := At + 1;
  while (At <= length(Line)) and (Line[At] in ['A'..'Z', 'a'..'z']) do
  begin
    if length(Result) < 8 then Result := Result + UpCase(Line[At]);
    At := At + 1;
  end;
end;

function LookUp(const W: TWord): integer;
var
  N: integer;
begin
  for N := 1 to WordCount do
    if Words[N].Text = W then exit(N);
  Result := 0;
end;

function Understand: boolean;
var
  At, N: integer;
  W: TWord;
begin
  Action := vNone;
  Noun := 0;
  Heading := 0;
  At := 1;
  W := NextWord(At);
  while W <> '' do
  begin
    N := LookUp(W);
    if N = 0 then
    begin
      Reply := 'I DO NOT KNOW "' + W + '".';
      exit(false);
    end;
    case Words[N].Kind of
      Verb: Action := TVerb(Words[N].Meaning);
      Thing: Noun := Words[N].Meaning;
      Way: Heading := Words[N].Meaning;
    end;
    W := NextWord(At);
  end;
  if (Action = vNone) and (Heading > 0) then Action := vGo;
  Result := true;
end;

procedure ListThings(Where: integer);
var
  N, Left: integer;
begin
  Left := 0;
  for N := 1 to 5 do
    if Place[N] = Where then Left := Left + 1;
  if Left = 0 then Reply := Reply + 'NOTHING.';
  for N := 1 to 5 do
    if Place[N] = Where then
    begin
      Reply := Reply + 'A ' + Words[N].Text;
      Left := Left - 1;
      case Left of
        0: Reply := Reply + '.';
        1: Reply := Reply + ' AND ';
      else
        Reply := Reply + ', ';
      end;
    end;
end;

procedure Describe;
begin
  Reply := 'YOU ARE IN THE ' + Rooms[Here].Name + '. YOU SEE ';
  ListThings(Here);
end;

procedure Shift(From, Into: integer; const Done: TWord);
begin
  if Noun = 0 then Reply := 'WHAT?'
  else if Place[Noun] <> From then Reply := 'THERE IS NO ' + Words[Noun].Text + '.'
  else
  begin
    Place[Noun] := Into;
    Reply := Words[Noun].Text + ' ' + Done + '.';
  end;
end;

procedure Obey;
begin
  case Action of
    vGo:
      if Heading = 0 then Reply := 'WHICH WAY?'
      else if Rooms[Here].Exits[Heading] = 0 then Reply := 'A WALL IS IN THE WAY.'
      else
      begin
        Here := Rooms[Here].Exits[Heading];
        Describe;
      end;
    vTake: Shift(Here, Carried, 'TAKEN');
    vDrop: Shift(Carried, Here, 'DROPPED');
    vLook: Describe;
    vList:
      begin
        Reply := 'YOU HAVE ';
        ListThings(Carried);
      end;
  else
    Reply := 'PARDON?';
  end;
end;

begin
  for I := 1 to 5 do Place[I] := 1 + Rand mod 4;
  Here := 1;
  for Turn := 1 to 70 do
  begin
    Line := Typed[Rand mod 16];
    StartCount;
    if Understand then Obey;
    StopCount;
    for I := 1 to length(Reply) do Mix(ord(Reply[I]));
  end;
  Finish;
end.
