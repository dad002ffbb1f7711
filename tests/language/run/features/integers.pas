program Integers;
var
  B, N: byte;
  S: shortint;
  W: word;
  I: smallint;
  L: longint;
  U, V: longword;
begin
  B := 200; N := 31; S := -3; W := $8001; I := -32768; L := -8; U := 4000000000; V := 5;
  writeln(B + B, ' ', B * B, ' ', S - B, ' ', -B, ' ', W * W, ' ', I div -1, ' ', abs(I), ' ', sqr(S));
  writeln(not B, ' ', not S, ' ', not W, ' ', not (B + 1), ' ', not (B or 1), ' ', not (B and W), ' ', not U);
  writeln(L shr 1, ' ', S shr 1, ' ', 1 shl N, ' ', B shl 24, ' ', W shr 15, ' ', sarsmallint(I, 3), ' ', sarshortint(S));
  writeln(L div 3, ' ', L mod 3, ' ', B div S, ' ', B mod S, ' ', U div 7, ' ', U mod 7);
  writeln(V - 9, ' ', U - V, ' ', U + L, ' ', V * L, ' ', U div L, ' ', (V - 9) mod 3, ' ', -V, ' ', abs(V - 9));
  writeln(U > L, V - 9 < 0, U - V > 0, L < V, U + L = 3999999992, V - 9 >= L, (V - 9) or 1, ' ', U and L);
  writeln(hi(W), ' ', lo(W), ' ', hi(B), ' ', lo(B), ' ', hi(L), ' ', swap(W), ' ', swap(U), ' ', odd(S));
  writeln(byte(S), ' ', shortint(B), ' ', word(L), ' ', longint(U), ' ', smallint(W), ' ', %1010, ' ', &17);
  B := B + 100; W := W * 2; inc(S, 127); dec(N, 40); L *= L;
  writeln(B:4, W:4, S:5, N:4, L:1, low(longint):12, high(longword):11);
end.
