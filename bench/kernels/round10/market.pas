{ A trading voyage: harbour prices follow their stocks, a captain picks the best cargo, and the price board is printed. }
program Market;
{$I ../port.inc}
const
  PORTS = 5;
  GOODS = 6;
  HOLD = 20;
  names: array[1..GOODS] of string[7] = ('RICE', 'TIMBER', 'WOOL', 'PEPPER', 'SILK', 'AMBER');
  baseprice: array[1..GOODS] of integer = (12, 20, 35, 60, 110, 150);
var
  stock, price, output: array[1..PORTS, 1..GOODS] of integer;
  portx, porty: array[1..PORTS] of integer;
  board: array[1..GOODS, 1..16] of char;
  here, cash, cargo, amount, target: integer;
  week, a, b: integer;

function clamp(v, least, most: integer): integer;
begin
  if v < least then
    clamp := least
  else if v > most then
    clamp := most
  else
    clamp := v;
end;

procedure produce;
var
  p, g, fair: integer;
begin
  for p := 1 to PORTS do
    for g := 1 to GOODS do
    begin
      stock[p, g] := clamp(stock[p, g] + output[p, g], 0, 99);
      fair := baseprice[g] * (180 - stock[p, g]) div 128;
      price[p, g] := (price[p, g] * 3 + fair) div 4;
    end;
end;

procedure storm;
var
  p, g: integer;
begin
  if Rand > 60 then exit;
  p := Rand mod PORTS + 1;
  for g := 1 to GOODS do
    stock[p, g] := stock[p, g] div 2;
end;

function days(p, q: integer): integer;
begin
  days := (abs(portx[p] - portx[q]) + abs(porty[p] - porty[q])) div 16 + 1;
end;

function affordable(g: integer): integer;
var
  n: integer;
begin
  n := cash div price[here, g];
  if n > HOLD then n := HOLD;
  if n > stock[here, g] then n := stock[here, g];
  affordable := n;
end;

procedure plan;
var
  p, g, n, gain, best: integer;
begin
  best := 0;
  amount := 0;
  cargo := 1;
  target := here mod PORTS + 1;
  for g := 1 to GOODS do
  begin
    n := affordable(g);
    for p := 1 to PORTS do
      if price[p, g] > price[here, g] then
      begin
        gain := (price[p, g] - price[here, g]) * n - days(here, p) * 5;
        if gain > best then
        begin
          best := gain;
          cargo := g;
          amount := n;
          target := p;
        end;
      end;
  end;
end;

procedure sail;
begin
  cash := cash - amount * price[here, cargo];
  stock[here, cargo] := stock[here, cargo] - amount;
  cash := cash - days(here, target) * 5;
  here := target;
  cash := clamp(cash + amount * price[here, cargo], 50, 20000);
  stock[here, cargo] := stock[here, cargo] + amount;
end;

procedure number(row, col, v: integer);
begin
  repeat
    board[row, col] := chr(ord('0') + v mod 10);
    v := v div 10;
    col := col - 1;
  until v = 0;
end;

procedure printboard;
var
  g, i: integer;
begin
  for g := 1 to GOODS do
  begin
    for i := 1 to 16 do
      if i <= length(names[g]) then
        board[g, i] := names[g][i]
      else
        board[g, i] := '.';
    number(g, 11, price[here, g]);
    number(g, 15, stock[here, g]);
    if price[here, g] > baseprice[g] then
      board[g, 16] := '+'
    else
      board[g, 16] := '-';
  end;
end;

begin
  for a := 1 to PORTS do
  begin
    portx[a] := Rand;
    porty[a] := Rand;
    for b := 1 to GOODS do
    begin
      stock[a, b] := Rand mod 100;
      output[a, b] := Rand mod 9 - 4;
      price[a, b] := baseprice[b];
    end;
  end;
  here := 1;
  cash := 300;
  for week := 1 to 20 do
  begin
    StartCount;
    storm;
    produce;
    plan;
    sail;
    printboard;
    StopCount;
    MixWord(cash);
    for a := 1 to GOODS do
      for b := 1 to 16 do
        Mix(ord(board[a, b]));
  end;
  Finish;
end.
